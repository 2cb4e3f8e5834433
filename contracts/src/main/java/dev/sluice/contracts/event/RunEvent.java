package dev.sluice.contracts.event;

import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A change of a run or of one of its jobs, as a CloudEvent in JSON.
 *
 * @param id the same in every repeat, and in no other event of any installation
 * @param source the run's address in the REST API
 * @param subject the job's path; null for the run itself
 */
public record RunEvent(
        String specversion,
        String id,
        String source,
        String type,
        @Nullable String subject,
        Instant time,
        String datacontenttype,
        RunChange data) {
    public static final String TOPIC = "sluice.events";

    /**
     * @param number counts the run's events from 1, without a gap
     * @param job the path of a job or an embedded flow; null for the run itself
     * @param attempt counted from 0; null for the run itself
     * @param reason why it waits, or why it did not succeed
     */
    public record RunChange(
            String project,
            String flow,
            long run,
            String label,
            Instant logicalDate,
            int number,
            @Nullable String job,
            @Nullable Integer attempt,
            Status status,
            @Nullable String reason) {}

    public static RunEvent of(UUID run, Instant time, RunChange change) {
        return new RunEvent(
                "1.0",
                run + "-" + change.number(),
                "/api/v1/runs/" + change.run(),
                change.job() == null ? "dev.sluice.run.changed" : "dev.sluice.job.changed",
                change.job(),
                time,
                "application/json",
                change);
    }
}
