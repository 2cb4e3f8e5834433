/** The feed on the topic {@code sluice.events}: at least once, and in order for each run. */
package dev.sluice.scheduler.feed.kafka;
