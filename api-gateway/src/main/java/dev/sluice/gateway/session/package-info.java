/** Logins. Each is known by a secret that only its client holds, and can be ended at any time. */
package dev.sluice.gateway.session;
