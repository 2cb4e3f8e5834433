/** The feed as server-sent events. One thread serves all streams, and never waits for a reader. */
package dev.sluice.scheduler.feed.stream;
