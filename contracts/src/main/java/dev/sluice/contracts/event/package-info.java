/** What Sluice tells the world of its runs: on Kafka, by SSE and by webhook. */
package dev.sluice.contracts.event;
