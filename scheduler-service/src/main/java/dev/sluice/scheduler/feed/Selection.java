package dev.sluice.scheduler.feed;

import org.jspecify.annotations.Nullable;

/**
 * The events that someone has asked for. What is null does not narrow them.
 *
 * @param jobs false for the runs' own events alone
 */
public record Selection(
        @Nullable Long project,
        @Nullable String flow,
        @Nullable Long run,
        boolean jobs) {
    public boolean takes(FeedEntry entry) {
        return (project == null || project == entry.projectId())
                && (run == null || run == entry.change().run())
                && (jobs || entry.change().job() == null)
                && (flow == null || flow.equals(entry.change().flow()));
    }
}
