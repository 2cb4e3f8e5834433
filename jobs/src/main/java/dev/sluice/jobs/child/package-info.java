/** Starts the small JVM in which a job talks to another system. */
package dev.sluice.jobs.child;
