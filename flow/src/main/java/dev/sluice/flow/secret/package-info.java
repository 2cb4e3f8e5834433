/** What all parts agree on about variables, secrets and connections: their names, and what counts as a password. */
package dev.sluice.flow.secret;
