/** Waits for an event that is posted to the API, or for a record in a Kafka topic. */
package dev.sluice.scheduler.event;
