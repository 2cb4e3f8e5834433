/** Named tokens for scripts, each with a scope and an expiry. */
package dev.sluice.gateway.apitoken;
