/** The {@code http} type, wait and kind of connection. */
package dev.sluice.jobs.http;
