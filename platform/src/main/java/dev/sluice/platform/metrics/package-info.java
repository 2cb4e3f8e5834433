/** The metrics that every service has and that Spring Boot does not give cheaply. */
package dev.sluice.platform.metrics;
