package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Order;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Layer;
import dev.sluice.platform.trace.Traces;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A traced task, from its order to its end. */
final class JobSpan {
    private final Span span;

    JobSpan(Traces traces, Order.Start order) {
        this.span = traces.span("job", order.traceparent())
                .setSpanKind(SpanKind.CONSUMER)
                .setAttribute("sluice.run", order.workspace().run())
                .setAttribute("sluice.task", order.task())
                .setAttribute("sluice.job", order.job().name())
                .setAttribute("sluice.job.type", order.job().type())
                .startSpan();
    }

    /** With {@code TRACEPARENT} in the job's environment, unless the job sets that itself. */
    Order.Start passOn(Order.Start order) {
        JobSpec job = order.job();
        var layers = new ArrayList<>(List.of(Layer.of("tracing", Map.of("env.TRACEPARENT", Traces.parentOf(span)))));
        layers.addAll(job.layers());
        var traced = new JobSpec(job.name(), job.type(), job.flow(), job.folder(), layers, job.runAs());
        return order.with(traced, order.token());
    }

    /** @return the parent for whatever follows from the result */
    String end(AttemptResult result) {
        boolean good = result.outcome() == Outcome.SUCCEEDED || result.outcome() == Outcome.SKIPPED;
        span.setAttribute("sluice.outcome", result.outcome().name())
                .setStatus(good ? StatusCode.UNSET : StatusCode.ERROR)
                .end();
        return Traces.parentOf(span);
    }
}
