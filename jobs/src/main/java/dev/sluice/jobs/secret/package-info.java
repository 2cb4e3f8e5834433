/** Hands an attempt the secrets and connections that it asks for, and masks them in all that it leaves behind. */
package dev.sluice.jobs.secret;
