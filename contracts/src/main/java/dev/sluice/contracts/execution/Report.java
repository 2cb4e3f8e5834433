package dev.sluice.contracts.execution;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.flow.engine.AttemptResult;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message to the leading scheduler. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(Report.Heartbeat.class),
    @JsonSubTypes.Type(Report.Started.class),
    @JsonSubTypes.Type(Report.Ended.class),
    @JsonSubTypes.Type(Report.Refused.class),
    @JsonSubTypes.Type(Report.Echo.class)
})
public sealed interface Report {

    /**
     * Everything that an executor holds, once or twice a second. The leader answers each difference from its own view with
     * an {@link Order}; receipts and releases are sent only in such answers.
     *
     * @param executor the id kept in its data folder
     * @param boot changes when its machine restarts, and with it every process is gone
     * @param clock its own time
     * @param running tasks that it has taken and that have not ended
     * @param ended tasks whose end it repeats until it has a receipt
     * @param runs those whose working directory has not been released
     * @param shortOfDisk whether it refuses jobs for that reason
     * @param leaving whether it has been told to stop, and drains first
     */
    record Heartbeat(
            String executor,
            String boot,
            String host,
            int port,
            int slots,
            Instant clock,
            List<Running> running,
            List<Long> ended,
            List<Long> runs,
            Advert advert,
            boolean shortOfDisk,
            boolean leaving)
            implements Report {
        public Heartbeat {
            advert = Objects.requireNonNullElse(advert, Advert.PLAIN);
        }
    }

    /** @param started whether it is past preparation, so that a lost {@link Started} is made good */
    record Running(long task, boolean started) {}

    /** Left out for a job that ends within moments: its end says when it started. */
    record Started(long task, Instant at) implements Report {}

    /**
     * @param logLength the final length of its log, which may still be on its way
     * @param traceparent only if its task was traced
     */
    record Ended(
            long task,
            AttemptResult result,
            long logLength,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String traceparent)
            implements Report {
        public Ended {
            Objects.requireNonNull(result, "result");
            Objects.requireNonNull(result.outcome(), "outcome");
            Objects.requireNonNull(result.endedAt(), "endedAt");
            Objects.requireNonNull(result.outputs(), "outputs");
        }

        public Ended(long task, AttemptResult result, long logLength) {
            this(task, result, logLength, null);
        }

        /** In place of an end that the scheduler had to set aside, and that its executor would repeat for ever. */
        public static Ended setAside(long task, long logLength, Instant now) {
            String why = "The scheduler could not handle the result that its executor sent, so it may have succeeded."
                    + " Fix: read the job's log, and check that both run the same version of Sluice.";
            return new Ended(task, AttemptResult.of(AttemptResult.Outcome.FAILED, now, why), logLength);
        }
    }

    /** The task has not started and never will, so it may be placed again. */
    record Refused(long task, String reason) implements Report {}

    /** From the leader to itself. Only while echoes come back does an executor's silence mean anything. */
    record Echo(long epoch, long number) implements Report {}
}
