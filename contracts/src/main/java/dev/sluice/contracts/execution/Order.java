package dev.sluice.contracts.execution;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.flow.engine.JobSpec;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A message to one executor. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(Order.Start.class),
    @JsonSubTypes.Type(Order.Prepare.class),
    @JsonSubTypes.Type(Order.Confirm.class),
    @JsonSubTypes.Type(Order.Errand.class),
    @JsonSubTypes.Type(Order.Kill.class),
    @JsonSubTypes.Type(Order.Receipt.class),
    @JsonSubTypes.Type(Order.Release.class),
    @JsonSubTypes.Type(Order.Drained.class),
    @JsonSubTypes.Type(Order.LogReceipt.class)
})
public sealed interface Order {

    /** The start that it is or holds. */
    default Optional<Start> carried() {
        if (this instanceof Prepare prepare) {
            return Optional.of(prepare.start());
        }
        if (this instanceof Errand errand) {
            return Optional.of(errand.start());
        }
        return this instanceof Start start ? Optional.of(start) : Optional.empty();
    }

    /**
     * Start an attempt, unless that has happened already. A repeat differs only in its token, and a task that was refused comes
     * back under a new id.
     *
     * @param task the id of this placement of the attempt, and of its log
     * @param boot the boot of the executor's machine that it is meant for; any other boot ignores it
     * @param startBy on the executor's own clock; after that it is refused
     * @param token lets this executor fetch the archive and the secrets; it is added as the order is sent
     * @param traceparent only if its run is traced
     */
    record Start(
            long task,
            String boot,
            Instant startBy,
            Workspace workspace,
            JobSpec job,
            @Nullable String token,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String traceparent)
            implements Order {
        public Start(
                long task, String boot, Instant startBy, Workspace workspace, JobSpec job, @Nullable String token) {
            this(task, boot, startBy, workspace, job, token, null);
        }

        public Start(long task, String boot, Instant startBy, Workspace workspace, JobSpec job) {
            this(task, boot, startBy, workspace, job, null);
        }

        public Start with(JobSpec other, @Nullable String otherToken) {
            return new Start(task, boot, startBy, workspace, other, otherToken, traceparent);
        }

        public Start within(String span) {
            return new Start(task, boot, startBy, workspace, job, token, span);
        }
    }

    /**
     * A start that is still being stored, so that the executor can get ready meanwhile. It may never be confirmed, and
     * the numbers of its task and its run may then go to others.
     *
     * @param key tells it from any other with those numbers
     */
    record Prepare(long key, Start start) implements Order {}

    /** The start that was prepared under this key is stored, and counts as ordered. */
    record Confirm(long key) implements Order {}

    /** Start a task that takes no slot. Its log is not kept, so the last line of it explains a failure. */
    record Errand(Start start) implements Order {}

    /** End the task's processes, or see to it that it never starts. Either way its end is reported. */
    record Kill(long task) implements Order {}

    /** The scheduler has stored the ends of these tasks, or has no more use for them. */
    record Receipt(List<Long> tasks) implements Order {}

    /**
     * The run has ended.
     *
     * @param keep whether its working directory stays for a while, so that the run can be resumed
     */
    record Release(long run, boolean keep) implements Order {}

    /** To one that is leaving: no run needs it any more, and it will be given no other. */
    record Drained() implements Order {}

    /** From the log service: how much of each log in a shipment it now holds. */
    record LogReceipt(List<StoredLog> logs) implements Order {}

    /** @param length bytes stored, from the start and without a gap */
    record StoredLog(long task, long length, boolean complete) {}
}
