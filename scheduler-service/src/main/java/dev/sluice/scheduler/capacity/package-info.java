/** The REST side of pools, queues and executors. What they mean for a job is decided in {@code flow.admission}. */
package dev.sluice.scheduler.capacity;
