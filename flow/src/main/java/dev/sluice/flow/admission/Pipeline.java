package dev.sluice.flow.admission;

import dev.sluice.flow.engine.Run;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps a run's jobs behind those of the run ahead of it. */
final class Pipeline {
    private Pipeline() {}

    /** A node of the run ahead that has to end before this job may start. */
    static Optional<Node> obstacle(Node job, Overlap overlap, Run ahead) {
        // The runs may use different versions, so jobs are matched by path; one that is missing there waits for
        // nothing.
        Optional<Node> same = ahead.graph().find(counterpartOf(job).path());
        List<Node> awaited = switch (overlap) {
            case PIPELINE_JOB -> same.stream().toList();
            case PIPELINE_CHILDREN -> same.map(Pipeline::withNextJobs).orElse(List.of());
            case PIPELINE_FLOW -> List.of(ahead.graph().root());
            case QUEUE, SKIP, ALLOW -> List.of();
        };
        // From the back: the last is likely to end last, which saves waking up for each.
        for (int i = awaited.size() - 1; i >= 0; i--) {
            if (!ahead.state(awaited.get(i)).status().isFinal()) {
                return Optional.of(awaited.get(i));
            }
        }
        return Optional.empty();
    }

    /** Two runs' lists need not be alike, so an item is held behind the whole {@code forEach} of the run ahead. */
    private static Node counterpartOf(Node job) {
        Node outermost = job;
        for (Node node = job; !node.isRoot(); node = node.enclosing()) {
            outermost = node.isForEach() ? node : outermost;
        }
        return outermost;
    }

    /** The job and the jobs that come directly after it, across the edges of embedded flows. */
    private static List<Node> withNextJobs(Node job) {
        Node last = job;
        for (Node flow = job.container(); flow != null && last.children().isEmpty(); flow = flow.container()) {
            last = flow;
        }
        var jobs = new ArrayList<>(List.of(job));
        var next = new ArrayDeque<>(last.children());
        while (!next.isEmpty()) {
            Node node = next.poll();
            if (node.isFlow() && !node.isForEach()) {
                node.members().stream()
                        .filter(member -> member.parents().isEmpty())
                        .forEach(next::add);
            } else {
                jobs.add(node);
            }
        }
        return jobs;
    }
}
