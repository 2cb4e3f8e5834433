/** The {@code ssh} type and kind of connection. */
package dev.sluice.jobs.ssh;
