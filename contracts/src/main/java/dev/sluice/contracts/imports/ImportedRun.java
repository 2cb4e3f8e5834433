package dev.sluice.contracts.imports;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that has ended in Azkaban. {@code POST /api/v1/imports/projects/{project}/runs} stores a list of these, in that
 * order and as runs of the current version, but for those that it has stored before. It gives the executions that were
 * new, and {@code GET} gives all. No alert, event or other run comes of them.
 *
 * @param execution its number in Azkaban
 * @param request its flow and options
 */
public record ImportedRun(
        long execution,
        RunRequest request,
        String submittedBy,
        Instant submittedAt,
        Status status,
        @Nullable Instant startedAt,
        Instant endedAt,
        List<Attempt> attempts) {

    /** @param job the path of a job or an embedded flow */
    public record Attempt(
            String job, int number, Status status, @Nullable Instant startedAt, Instant endedAt) {}
}
