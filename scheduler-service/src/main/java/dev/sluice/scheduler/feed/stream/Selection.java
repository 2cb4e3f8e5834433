package dev.sluice.scheduler.feed.stream;

import dev.sluice.scheduler.feed.FeedEntry;
import org.jspecify.annotations.Nullable;

/**
 * The events that someone has asked for. What is null does not narrow them.
 *
 * @param jobs false for the runs' own events alone
 */
record Selection(
        @Nullable Long project,
        @Nullable String flow,
        @Nullable Long run,
        boolean jobs) {
    boolean takes(FeedEntry entry) {
        return (project == null || project == entry.projectId())
                && (run == null || run == entry.change().run())
                && (jobs || entry.change().job() == null)
                && (flow == null || flow.equals(entry.change().flow()));
    }
}
