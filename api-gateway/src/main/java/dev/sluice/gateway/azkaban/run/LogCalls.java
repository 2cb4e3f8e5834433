package dev.sluice.gateway.azkaban.run;

import static dev.sluice.gateway.azkaban.wire.Wording.reworded;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.flow.engine.Status;
import dev.sluice.gateway.azkaban.rest.LogApi;
import dev.sluice.gateway.azkaban.rest.RunApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Html;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Request;
import java.util.Arrays;
import java.util.List;
import org.springframework.stereotype.Component;

/** Pages of a job's log and of the run's own. */
@Component
class LogCalls implements Calls {
    private final RunApi runs;
    private final LogApi logs;

    LogCalls(RunApi runs, LogApi logs) {
        this.runs = runs;
        this.logs = logs;
    }

    @Override
    public List<Call> calls() {
        return List.of(Execid.read("fetchExecJobLogs", this::jobLog), Execid.read("fetchExecFlowLogs", this::flowLog));
    }

    private Json jobLog(long run, Request request) {
        String job = request.text("jobId");
        Integer attempt = request.has("attempt") ? request.count("attempt") : null;
        int offset = request.count("offset");
        int length = request.count("length");
        LogRange range = reworded(
                ErrorCode.JOB_NOT_FOUND,
                "Job " + job + " doesn't exist in " + run,
                () -> logs.range(run, job, attempt, offset, length));
        if (range.size() > 0 || range.state() != LogRange.State.COMPLETE) {
            return page(range);
        }
        // In Azkaban a job that ran always has some log, so scripts poll until they see any.
        return page(runs.attempts(run, job).stream()
                .filter(it -> it.status() == Status.SUCCEEDED)
                .findFirst()
                .map(LogCalls::inPlaceOfLog)
                .map(line -> LogRange.of(
                        (from, to) -> Arrays.copyOfRange(line, (int) from, (int) to),
                        line.length,
                        range.state(),
                        offset,
                        length))
                .orElse(range));
    }

    /** An imported attempt had no task here, and says where its log is. */
    private static byte[] inPlaceOfLog(AttemptView attempt) {
        boolean saysWhy = attempt.task() == null && attempt.reason() != null;
        String words = saysWhy ? "No log: " + attempt.reason() : "The job printed nothing";
        return ("[sluice] " + words + ".\n").getBytes(UTF_8);
    }

    private Json flowLog(long run, Request request) {
        return page(runs.journal(run, request.count("offset"), request.count("length")));
    }

    private static Json page(LogRange range) {
        Json page = Json.of("data", Html.escape(range.text()))
                .put("offset", range.offset())
                .put("length", range.length());
        return range.state() == LogRange.State.INCOMPLETE
                ? page.put("warn", "The job has ended, but part of its log has not arrived.")
                : page;
    }
}
