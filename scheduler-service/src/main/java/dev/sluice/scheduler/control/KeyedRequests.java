package dev.sluice.scheduler.control;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Tells a repeat of a request from another request with the same Idempotency-Key. The run itself cannot say: its options
 * have the flow's defaults filled in, and a resume may have changed them.
 */
@Component
final class KeyedRequests {
    private static final Write SAVE = Write.insertInto("run_request", "");

    private record Row(long runId, UUID digest) {}

    private final Rows rows;
    private final ObjectWriter json;

    KeyedRequests(Rows rows, JsonMapper mapper) {
        this.rows = rows;
        this.json = mapper.writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    }

    UUID digestOf(RunRequest request) {
        return UUID.nameUUIDFromBytes(json.writeValueAsBytes(Arrays.asList(
                request.label(),
                request.date(),
                requireNonNullElse(request.parameters(), Map.of()),
                requireNonNullElse(request.nodeProperties(), Map.of()),
                new TreeSet<>(requireNonNullElse(request.disabled(), List.<String>of())),
                request.failureAction(),
                request.overlap(),
                request.notifications(),
                request.maxActiveRuns(),
                requireNonNullElse(request.deadlines(), List.of()))));
    }

    UUID digestOfRerun(long earlier) {
        return new UUID(0, earlier);
    }

    void remember(Term term, LiveRun run, UUID digest) {
        term.writeFor(run.id(), SAVE, new Row(run.id(), digest));
    }

    /** @param run the stored one that has the key */
    RunView asRepeat(RunView run, RunRequest request, UUID digest) {
        if (!run.project().equalsIgnoreCase(request.project())
                || !run.flow().equals(request.flow())
                || rows.finds("select 1 from run_request where run_id = ? and digest <> ?", run.id(), digest)) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "This Idempotency-Key was used for run %d, which has another flow, date, parameters or options."
                            .formatted(run.id()));
        }
        return run;
    }
}
