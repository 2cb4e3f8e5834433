package dev.sluice.scheduler.alert;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What has gone wrong in a run.
 *
 * @param culprit the job that a person should look at first; null if none has failed or been killed at work
 * @param others the other jobs and embedded flows that have failed
 */
record Failures(@Nullable Node culprit, List<Node> others) {
    private static final List<String> ADDRESS_KEYS = List.of("failure.emails", "notify.emails");
    private static final int MOST_NAMED = 10;

    static Failures in(Run run) {
        List<Node> bad = run.graph().nodes().stream()
                .filter(node -> !node.isRoot() && wentWrong(run.state(node)))
                .toList();
        // A failure that the flow has a fallback for matters only if there is no other.
        Node culprit = bad.stream()
                .filter(node -> !node.isFlow() || run.isFailedBy(node))
                .min(Comparator.comparing((Node job) -> !run.isFailedBy(job))
                        .thenComparing(job -> requireNonNullElse(run.state(job).endedAt(), Instant.MAX)))
                .orElse(null);
        List<Node> others = bad.stream()
                .filter(node -> !node.equals(culprit) && run.state(node).status() == Status.FAILED)
                .toList();
        return new Failures(culprit, others);
    }

    private static boolean wentWrong(NodeState state) {
        return state.status() == Status.FAILED || (state.status() == Status.KILLED && state.placement() != null);
    }

    /** Those that the failed nodes have in their own keys. */
    List<String> addresses() {
        return Stream.concat(Stream.ofNullable(culprit), others.stream())
                .flatMap(node -> ADDRESS_KEYS.stream().map(node.plan().properties()::get))
                .filter(Objects::nonNull)
                .flatMap(list -> Stream.of(StringUtils.split(list, ',')))
                .toList();
    }

    List<String> otherJobs() {
        return others.stream()
                .filter(node -> !node.isFlow())
                .map(Node::path)
                .limit(MOST_NAMED)
                .toList();
    }
}
