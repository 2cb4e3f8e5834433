/** The {@code email} type, and the {@code smtp} kind of connection. */
package dev.sluice.jobs.mail;
