package dev.sluice.scheduler.loop;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.flow.engine.Change;
import dev.sluice.platform.trace.Traces;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.rows.Rows;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Scope;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Carries a trace from the request that made a run to its tasks, and takes it up again with their results. No span stays
 * open in the leader, so none is lost with it.
 */
final class RunTraces implements Duty {
    private static final Write SAVE = Write.upsertInto("run_trace", "run_id", "traceparent");
    private static final Write DELETE = Write.deleteFrom("run_trace", "run_id");

    private record Row(long runId, String traceparent) {}

    private final Term term;
    private final Traces traces;

    /** By run, of those that are sampled. */
    private final Map<Long, String> parents = new HashMap<>();

    /** Their rows go in a later batch, as they may have been saved in the one that ended them. */
    private final Set<Long> ended = new HashSet<>();

    RunTraces(Term term, Traces traces, Rows rows) {
        this.term = term;
        this.traces = traces;
        for (Row row : rows.list(Row.class, "select * from run_trace")) {
            if (term.find(row.runId()).isPresent()) {
                parents.put(row.runId(), row.traceparent());
            } else {
                ended.add(row.runId());
            }
        }
    }

    /** The command, to be run in the span of the thread that calls this. */
    static <T> Command<T> carry(Traces traces, Command<T> command) {
        String parent = traces.current();
        if (parent == null) {
            return command;
        }
        return (term, now) -> {
            Scope scope = traces.enter(parent);
            try {
                return command.apply(term, now);
            } finally {
                scope.close();
            }
        };
    }

    /** A run that no request has made begins a trace. */
    @Override
    public void entered(LiveRun run) {
        Span span = about(run.row(), traces.span("start run", traces.current())).startSpan();
        if (span.isRecording()) {
            var row = new Row(run.id(), Traces.parentOf(span));
            parents.put(run.id(), row.traceparent());
            ended.remove(run.id());
            term.writeFor(run.id(), SAVE, row);
            term.afterCommit(span::end);
        }
    }

    @Override
    public Order sending(Order order) {
        if (!(order instanceof Order.Start start)
                || !parents.containsKey(start.workspace().run())) {
            return order;
        }
        Span span = message(
                "send",
                Topic.TASKS,
                SpanKind.PRODUCER,
                start.task(),
                parents.get(start.workspace().run()));
        span.end();
        return start.within(Traces.parentOf(span));
    }

    @Override
    public void received(Report report) {
        if (report instanceof Report.Ended end && end.traceparent() != null) {
            term.afterCommit(message("process", Topic.REPORTS, SpanKind.CONSUMER, end.task(), end.traceparent())::end);
        }
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (!change.node().isRoot() || !change.after().status().isFinal() || !parents.containsKey(run.id())) {
            return;
        }
        SpanBuilder whole = about(run.row(), traces.span("run", parents.remove(run.id())))
                .setStartTimestamp(run.row().enteredAt())
                .setAttribute("sluice.status", change.after().status().name());
        term.afterCommit(() -> {
            ended.add(run.id());
            whole.startSpan()
                    .setStatus(change.after().status().isGood() ? StatusCode.UNSET : StatusCode.ERROR)
                    .end(change.at());
        });
    }

    @Override
    public void act(Instant now) {
        ended.forEach(run -> term.writeFor(run, DELETE, Map.of("run_id", run)));
        ended.clear();
    }

    private static SpanBuilder about(RunRow run, SpanBuilder span) {
        return span.setAttribute("sluice.project", run.project())
                .setAttribute("sluice.flow", run.flow())
                .setAttribute("sluice.run", run.id());
    }

    private Span message(String operation, Topic<?> topic, SpanKind kind, long task, String parent) {
        return traces.span(operation + " " + topic.name(), parent)
                .setSpanKind(kind)
                .setAttribute("messaging.system", "kafka")
                .setAttribute("messaging.destination.name", topic.name())
                .setAttribute("sluice.task", task)
                .startSpan();
    }
}
