package dev.sluice.platform.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.http.Outcome;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.AccessLog;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.web.servlet.HandlerMapping;

/** Keeps {@code http.server.requests}. Tomcat tells an access log of a request once its reply has left, so nobody waits. */
final class RequestTimes extends ValveBase implements AccessLog {
    /** In the place of whatever a client could vary without end. */
    private static final String UNKNOWN = "UNKNOWN";

    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    private record Kind(String method, String route, int status) {}

    private final MeterRegistry meters;
    private final Map<Kind, Timer> timers = new ConcurrentHashMap<>();

    RequestTimes(MeterRegistry meters) {
        super(true);
        this.meters = meters;
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        getNext().invoke(request, response);
    }

    @Override
    public void log(Request request, Response response, long nanoseconds) {
        String method = request.getMethod();
        var kind = new Kind(
                method != null && METHODS.contains(method) ? method : UNKNOWN,
                request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) instanceof String route
                        ? route
                        : UNKNOWN,
                response.getStatus());
        timers.computeIfAbsent(kind, this::register).record(nanoseconds, TimeUnit.NANOSECONDS);
    }

    private Timer register(Kind kind) {
        return Timer.builder("http.server.requests")
                .tags("method", kind.method(), "uri", kind.route(), "status", String.valueOf(kind.status()))
                .tag("outcome", Outcome.forStatus(kind.status()).name())
                .register(meters);
    }

    @Override
    public void setRequestAttributesEnabled(boolean enabled) {}

    @Override
    public boolean getRequestAttributesEnabled() {
        return false;
    }
}
