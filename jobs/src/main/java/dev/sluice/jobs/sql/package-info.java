/** All that uses a {@code jdbc} connection: the {@code sql} type and wait, the test and the ad-hoc query. */
package dev.sluice.jobs.sql;
