package dev.sluice.platform.trace;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import java.util.HashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Makes this service's spans. Between threads and processes a span is known by its W3C {@code traceparent}. */
public final class Traces implements AutoCloseable {
    public static final String HEADER = "traceparent";

    private static final String TRACE_ID = "traceId";
    private static final String SPAN_ID = "spanId";

    private static final ThreadLocal<@Nullable String> entered = new ThreadLocal<>();

    private final SdkTracerProvider provider;
    private final Tracer tracer;

    Traces(SdkTracerProvider provider) {
        this.provider = provider;
        this.tracer = provider.get("sluice");
    }

    /** @param parent if it is null or malformed, the span begins a trace */
    public SpanBuilder span(String name, @Nullable String parent) {
        return tracer.spanBuilder(name).setParent(contextOf(parent));
    }

    /** Until the scope is closed, this thread's calls to other services and its log entries belong to that span. */
    public Scope enter(String traceparent) {
        String before = entered.get();
        become(traceparent);
        return () -> become(before);
    }

    /** The span that this thread has entered. */
    public @Nullable String current() {
        return entered.get();
    }

    /** What makes another span a child of this one. */
    public static String parentOf(Span span) {
        var headers = new HashMap<String, String>();
        W3CTraceContextPropagator.getInstance()
                .inject(Context.root().with(span), null, (carrier, name, value) -> headers.put(name, value));
        return headers.getOrDefault(HEADER, "");
    }

    private static Context contextOf(@Nullable String traceparent) {
        return W3CTraceContextPropagator.getInstance()
                .extract(Context.root(), traceparent, (value, name) -> name.equals(HEADER) ? value : null);
    }

    private void become(@Nullable String traceparent) {
        entered.set(traceparent);
        if (traceparent == null) {
            MDC.remove(TRACE_ID);
            MDC.remove(SPAN_ID);
        } else {
            var span = Span.fromContext(contextOf(traceparent)).getSpanContext();
            MDC.put(TRACE_ID, span.getTraceId());
            MDC.put(SPAN_ID, span.getSpanId());
        }
    }

    /** Sends what is left, if the collector takes it quickly. */
    @Override
    public void close() {
        provider.shutdown().join(1, TimeUnit.SECONDS);
    }
}
