package dev.sluice.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LoggedAttempt;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.embedded.Loopback;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.testing.TestLogin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.json.JsonMapper;

/** Answers the calls that the log service makes, to the test admin alone. Every run has one job. */
final class SchedulerStandIn {
    static final String JOB = "sub:日终 a+b;100%&c";

    static final class Run {
        final ConcurrentNavigableMap<Integer, AttemptView> attempts = new ConcurrentSkipListMap<>();
        final AtomicInteger calls = new AtomicInteger();
        volatile Status status = Status.RUNNING;

        /** The HTTP status with which every call about it fails, or 0. */
        volatile int failure;
    }

    private final Map<Long, Run> runs = new ConcurrentHashMap<>();
    private final HttpServer server;

    SchedulerStandIn() {
        // Without it, each reply's body waits 40 ms for its head to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/api/v1/", this::answer);
        server.start();
    }

    String url() {
        return "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
    }

    Run run(long id) {
        return runs.computeIfAbsent(id, first -> new Run());
    }

    private void answer(HttpExchange call) throws IOException {
        String query = call.getRequestURI().getRawQuery();
        String path = call.getRequestURI().getPath();
        boolean listsLogs = path.equals("/api/v1/logs");
        var parameters =
                UriComponentsBuilder.fromUri(call.getRequestURI()).build().getQueryParams();
        long id = Long.parseLong(
                listsLogs ? parameters.getFirst("run") : path.replaceAll("^/api/v1/runs/|/attempts$", ""));
        Run run = runs.get(id);
        if (!("Bearer " + TestLogin.adminToken())
                .equals(call.getRequestHeaders().getFirst("Authorization"))) {
            reply(call, 403, Map.of("code", "FORBIDDEN", "detail", "Not your project."));
        } else if (run == null) {
            reply(call, 404, Map.of("code", "RUN_NOT_FOUND", "detail", "No such run."));
        } else if (run.failure != 0) {
            reply(call, run.failure, Map.of());
        } else if (listsLogs) {
            reply(call, 200, logsOf(id, run, parameters.getFirst("cursor")));
        } else if (query == null) {
            reply(call, 200, Map.of("status", run.status));
        } else if (URLDecoder.decode(query, UTF_8).equals("job=" + JOB)) {
            reply(call, 200, List.copyOf(run.attempts.values()));
        } else {
            reply(call, 404, Map.of("code", "JOB_NOT_FOUND", "detail", "No such job."));
        }
        if (run != null) {
            run.calls.incrementAndGet();
        }
    }

    private static Page<LoggedAttempt> logsOf(long id, Run run, String cursor) {
        return new Page<>(
                run.attempts.values().stream()
                        .map(view -> new LoggedAttempt(id, "main", JOB, view.number(), view.task(), view.endedAt()))
                        .dropWhile(log -> !cursor.isEmpty() && !log.cursor().equals(cursor))
                        .toList(),
                null);
    }

    private static void reply(HttpExchange call, int status, Object body) throws IOException {
        byte[] json = JsonMapper.shared().writeValueAsBytes(body);
        call.getResponseHeaders().set("Content-Type", "application/json");
        call.sendResponseHeaders(status, json.length);
        call.getResponseBody().write(json);
        call.close();
    }
}
