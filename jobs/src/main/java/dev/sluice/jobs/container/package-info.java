/** The {@code container} type, which drives the docker or podman client. */
package dev.sluice.jobs.container;
