package dev.sluice.scheduler.delivery;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.project.JobCallback;
import dev.sluice.flow.project.JobCallback.When;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.properties.PropertyException;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** The requests that a job's {@code job.notification.*} keys ask for. */
final class Callbacks implements Duty {

    @Component
    record Factory(Courier courier) implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Callbacks(new Outbox(term, courier));
        }
    }

    private final Outbox outbox;

    private Callbacks(Outbox outbox) {
        this.outbox = outbox;
    }

    @Override
    public void observe(LiveRun run, Change change) {
        after(run.run(), change).forEach(outbox::add);
    }

    private static List<Delivery> after(Run run, Change change) {
        List<When> moments = momentsOf(change);
        if (moments.isEmpty() || !run.hasKeyStartingWith(JobCallback.PREFIX, change.node())) {
            return List.of();
        }
        JobSpec job = run.specOf(change.node(), change.after().attempt());
        Map<String, String> written = callbackKeys(job);
        var properties = JobProperties.of(job.layers());
        URI server = run.settings().server().url();
        Map<String, String> tokens = Map.of(
                "server", server == null ? "" : Objects.toString(server.getAuthority(), ""),
                "project", run.settings().project().name(),
                "flow", job.flow(),
                "executionId", Long.toString(run.settings().id()),
                "job", job.name(),
                "status", change.after().status().name().toLowerCase(Locale.ROOT));
        String lane = run.settings().id() + "/" + change.node().index();
        return moments.stream()
                .flatMap(moment ->
                        JobCallback.at(moment, key -> expand(written.getOrDefault(key, ""), properties)).stream())
                .map(callback -> callback.withTokens(tokens))
                .map(callback -> CallbackCarrier.deliveryOf(callback, lane))
                .toList();
    }

    private static List<When> momentsOf(Change change) {
        boolean wasAtWork =
                change.before().status() == Status.RUNNING || change.before().livePlacement() != null;
        if (change.node().isFlow() || !change.isNewStatus()) {
            return List.of();
        }
        return switch (change.after().status()) {
            case RUNNING -> List.of(When.STARTED);
            case SUCCEEDED -> List.of(When.SUCCESS, When.COMPLETED);
            case FAILED, KILLED -> wasAtWork ? List.of(When.FAILURE, When.COMPLETED) : List.of();
            case FAILED_SUCCEEDED -> List.of(When.COMPLETED);
            default -> List.of();
        };
    }

    /** Outputs are data, and must not be able to ask for a request. */
    private static Map<String, String> callbackKeys(JobSpec job) {
        var found = new HashMap<String, String>();
        for (Layer layer : job.layers()) {
            if (!layer.literal()) {
                layer.values().forEach((key, value) -> {
                    if (key.startsWith(JobCallback.PREFIX)) {
                        found.put(key, value);
                    }
                });
            }
        }
        return found;
    }

    private static String expand(String text, JobProperties properties) {
        try {
            return properties.expand(text);
        } catch (PropertyException tooLong) {
            return text;
        }
    }
}
