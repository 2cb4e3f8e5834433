package dev.sluice.scheduler.dependency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.wait.FlowLinks.Edge;
import dev.sluice.scheduler.loop.Culprit;
import dev.sluice.scheduler.loop.Write;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of {@code flow_start}: a flow is owed a run because another's has ended. */
record StartRow(
        UUID link,
        long afterRun,
        long projectId,
        String flow,
        Instant at,
        @Nullable Long run,
        @Nullable String refusal) implements Culprit.Row {
    private static final Write REFUSE = Culprit.removal(
            "flow_start", "refusal = aside.reason", "after_run = aside.id and run is null and refusal is null");

    static StartRow owed(Edge edge, long afterRun, Instant at) {
        return new StartRow(idOf(edge), afterRun, edge.projectId(), edge.link().flow(), at, null, null);
    }

    static UUID idOf(Edge edge) {
        return UUID.nameUUIDFromBytes(
                (edge.projectId() + "/" + edge.link().flow() + "/" + edge.upstream()).getBytes(UTF_8));
    }

    StartRow started(long id) {
        return new StartRow(link, afterRun, projectId, flow, at, id, null);
    }

    StartRow refused(String why) {
        return new StartRow(link, afterRun, projectId, flow, at, null, why);
    }

    @Override
    public Culprit culprit() {
        return new Culprit(Culprit.Kind.FLOW_START, afterRun, REFUSE);
    }
}
