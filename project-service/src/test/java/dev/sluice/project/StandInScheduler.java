package dev.sluice.project;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.catalog.Receipt;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The scheduler's side of delivery and retention, over real HTTP. */
public final class StandInScheduler {
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private final HttpServer server;
    private final Map<Long, ProjectState> states = new HashMap<>();
    private final Map<Delivered, ProjectPlan> plans = new HashMap<>();
    private final List<Delivered> deliveries = new ArrayList<>();
    private final Map<Long, List<Integer>> versionsInUse = new HashMap<>();
    private final Map<Long, Integer> timesAsked = new HashMap<>();
    private final Map<Long, List<Problem>> warnings = new HashMap<>();
    private boolean away;

    /** @param what {@code state}, or {@code plan} and its version */
    public record Delivered(long project, String what) {}

    public StandInScheduler() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/internal/v1/projects/", this::handle);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** While it is away it takes no delivery, and hangs up without a word. */
    public synchronized void setAway(boolean away) {
        this.away = away;
    }

    /** Until this is called for a project, the question gets an error. */
    public synchronized void setVersionsInUse(long project, Integer... versions) {
        versionsInUse.put(project, List.of(versions));
    }

    public synchronized void warnAbout(long project, Problem... problems) {
        warnings.put(project, List.of(problems));
    }

    public synchronized int timesAskedAbout(long project) {
        return timesAsked.getOrDefault(project, 0);
    }

    public synchronized ProjectState state(long project) {
        return states.get(project);
    }

    public synchronized ProjectPlan plan(long project, int version) {
        return plans.get(new Delivered(project, "plan " + version));
    }

    public synchronized List<Delivered> deliveries() {
        return List.copyOf(deliveries);
    }

    private synchronized void handle(HttpExchange call) throws IOException {
        try (call) {
            String[] path = call.getRequestURI().getPath().split("/", -1);
            long project = Long.parseLong(path[4]);
            if (call.getRequestMethod().equals("GET")) {
                answerVersionsInUse(call, project);
            } else if (!away) {
                byte[] body = call.getRequestBody().readAllBytes();
                if (path.length > 5) {
                    takePlan(call, project, path[6], body);
                } else {
                    takeState(call, body);
                }
            }
        }
    }

    private void answerVersionsInUse(HttpExchange call, long project) throws IOException {
        timesAsked.merge(project, 1, Integer::sum);
        if (!versionsInUse.containsKey(project)) {
            call.sendResponseHeaders(503, -1);
            return;
        }
        answer(call, versionsInUse.get(project));
    }

    private static void answer(HttpExchange call, Object body) throws IOException {
        call.getResponseHeaders().set("Content-Type", "application/json");
        call.sendResponseHeaders(200, 0);
        call.getResponseBody().write(JSON.writeValueAsBytes(body));
    }

    private void takePlan(HttpExchange call, long project, String version, byte[] body) throws IOException {
        var delivered = new Delivered(project, "plan " + version);
        plans.put(delivered, JSON.readValue(body, ProjectPlan.class));
        deliveries.add(delivered);
        call.sendResponseHeaders(204, -1);
    }

    private void takeState(HttpExchange call, byte[] body) throws IOException {
        ProjectState state = JSON.readValue(body, ProjectState.class);
        if (state.current() != null && plan(state.id(), state.current().number()) == null) {
            call.sendResponseHeaders(404, -1);
            return;
        }
        states.merge(state.id(), state, (known, sent) -> sent.revision() > known.revision() ? sent : known);
        deliveries.add(new Delivered(state.id(), "state"));
        answer(call, new Receipt(warnings.getOrDefault(state.id(), List.of())));
    }
}
