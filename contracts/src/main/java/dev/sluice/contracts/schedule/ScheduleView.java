package dev.sluice.contracts.schedule;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timing;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A schedule.
 *
 * <ul>
 *   <li>{@code GET /api/v1/schedules?project&projectId&flow&name&source&status&limit&cursor} gives a page of these, at
 *       most 1000, oldest first. Every filter is optional; an unknown project gives an empty page.
 *   <li>{@code GET /{id}}
 *   <li>{@code POST /{id}/pause} and {@code POST /{id}/resume}, which may be repeated
 *   <li>{@code PUT /{id}/run} (RunRequest) replaces {@link #run} and the owner; CONFLICT for a file's schedule
 *   <li>{@code POST /{id}/take-over} makes the caller its owner
 *   <li>{@code DELETE /{id}} gives 204 and leaves its runs; CONFLICT for a file's schedule, unless its flow is gone
 * </ul>
 *
 * @param owner as whom its runs are submitted: who last saved it, uploaded its file or took it over
 * @param timing as it was given
 * @param zone that of the timing, or else the server's
 * @param words the timing for people; null if it cannot be read
 * @param paused whether a person has paused it, whatever else {@link #status} says
 * @param reason why it is suspended or broken
 * @param next its next run, were it active; null if there is none or it cannot be computed
 * @param timedAt when its present timing was saved
 */
public record ScheduleView(
        long id,
        String project,
        long projectId,
        String flow,
        String name,
        Source source,
        String owner,
        Timing timing,
        ZoneId zone,
        @Nullable String words,
        RunRequest run,
        Status status,
        boolean paused,
        @Nullable String reason,
        @Nullable RunDates next,
        Instant timedAt) {

    public enum Source {
        API,
        /** A flow's file, where alone it can be changed or removed. */
        FILE
    }

    /** The first that applies. */
    public enum Status {
        /** Its next due time cannot be computed. */
        BROKEN,
        /** Its flow, a job that its options name, its calendar or its owner's right to run it is not there. It goes on by itself when that is back. */
        SUSPENDED,
        /** It has no due time left, like a one-off that has fired. */
        ENDED,
        PAUSED,
        ACTIVE
    }
}
