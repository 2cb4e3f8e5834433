package dev.sluice.scheduler.feed;

import dev.sluice.contracts.event.RunEvent;

/**
 * An event at its place in the feed.
 *
 * @param json the event as it is sent, in one line
 */
public record FeedEntry(long position, long projectId, RunEvent.RunChange change, String json) {}
