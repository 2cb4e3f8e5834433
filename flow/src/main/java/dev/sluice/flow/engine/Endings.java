package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Advance.FOR_SLOT;
import static dev.sluice.flow.engine.Status.CANCELLED;
import static dev.sluice.flow.engine.Status.FAILED;
import static dev.sluice.flow.engine.Status.FAILED_SUCCEEDED;
import static dev.sluice.flow.engine.Status.KILLED;
import static dev.sluice.flow.engine.Status.KILLING;
import static dev.sluice.flow.engine.Status.READY;
import static dev.sluice.flow.engine.Status.SKIPPED;
import static dev.sluice.flow.engine.Status.SUCCEEDED;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;

/**
 * What comes of an attempt's end: a success, a retry, or a failure that may stop the whole run. It only sets states and
 * puts nodes up for review, and leaves the rest to {@link Advance}.
 */
final class Endings {
    private final Graph graph;
    private final FailureAction failureAction;
    private final Progress progress;
    private final Failure failure;
    private final JobSpecs specs;
    private final Items items;

    Endings(Graph graph, FailureAction failureAction, Progress progress, Failure failure, JobSpecs specs, Items items) {
        this.graph = graph;
        this.failureAction = failureAction;
        this.progress = progress;
        this.failure = failure;
        this.specs = specs;
        this.items = items;
    }

    void ofAttempt(Node job, AttemptResult result, Instant now) {
        NodeState state = progress.of(job);
        boolean succeeded = result.outcome() == Outcome.SUCCEEDED;
        if (state.wasClearedAtWork() && runStatus() != KILLING) {
            progress.set(job, state.ended(succeeded ? SUCCEEDED : KILLED, result, state.remark()), now);
            progress.set(job, progress.of(job).rewound(job, false), now);
            items.reviewAll();
        } else if (succeeded) {
            // Also when a kill came too late: the work is done, and a resume must not do it again.
            progress.set(job, state.ended(SUCCEEDED, result, result.reason()), now);
        } else if (result.outcome() == Outcome.SKIPPED && state.status() != KILLING) {
            progress.set(job, state.ended(SKIPPED, result, result.reason()), now);
        } else {
            attemptFailed(job, result, now);
        }
    }

    /** A wait that fails is not tried again. */
    void ofWait(Node wait, AttemptResult result, Instant now) {
        Status outcome = switch (result.outcome()) {
            case SUCCEEDED -> SUCCEEDED;
            case SKIPPED -> SKIPPED;
            case KILLED -> KILLED;
            case FAILED, LOST -> FAILED;
        };
        progress.set(wait, progress.of(wait).ended(outcome, result, result.reason()), now);
        failedForGood(wait, now);
    }

    private void attemptFailed(Node job, AttemptResult result, Instant now) {
        NodeState state = progress.of(job);
        var policy = FailurePolicy.of(specs.of(job, state.attempt()), result);
        if (state.status() == KILLING) {
            progress.set(job, state.ended(KILLED, result, state.remark()), now);
        } else {
            progress.set(
                    job, state.ended(policy.succeedAnyway() ? FAILED_SUCCEEDED : FAILED, result, result.reason()), now);
        }
        if (runStatus() == KILLING || progress.status(job).isGood()) {
            return;
        }
        if (state.retried() < policy.retries()) {
            retry(job, now.plus(policy.delayAfter(state.retried())), now);
        } else {
            failedForGood(job, now);
        }
    }

    private void retry(Node job, Instant due, Instant now) {
        NodeState next = progress.of(job).fresh(progress.of(job).attempt() + 1, READY);
        Optional<String> stopped = failure.stops(job);
        if (stopped.isPresent()) {
            progress.set(job, next.ended(CANCELLED, now, stopped.get(), Map.of()), now);
        } else {
            var delay = new Hold(
                    Hold.Kind.RETRY_DELAY,
                    "waiting until " + due.truncatedTo(ChronoUnit.SECONDS) + " to try again",
                    due);
            progress.set(job, next.queued(due.isAfter(now) ? delay : FOR_SLOT, null), now);
        }
    }

    /** Does nothing unless the node has ended in a way that fails the run. */
    void failedForGood(Node node, Instant now) {
        if (Gate.failsTheRun(node, progress)) {
            String why = failure.describe(node);
            boolean isFirst = failure.why() == null;
            failure.spread(node, why, now);
            if (failureAction == FailureAction.CANCEL_IMMEDIATELY) {
                killRun(why, now);
            } else if (isFirst) {
                failure.cancelNeedlessWaits(now);
            }
        }
    }

    void killRun(String why, Instant now) {
        if (runStatus().isFinal() || runStatus() == KILLING) {
            return;
        }
        progress.set(graph.root(), progress.of(graph.root()).turned(KILLING, why), now);
        for (Node node : graph.nodes()) {
            NodeState state = progress.of(node);
            if (state.livePlacement() != null) {
                progress.set(node, state.turned(KILLING, why), now);
            } else if (progress.isUnplaced(node) || state.isHeldFor(Hold.Kind.WAIT)) {
                progress.set(node, state.ended(KILLED, now, why, Map.of()), now);
            }
        }
        items.reviewAll();
    }

    private Status runStatus() {
        return progress.status(graph.root());
    }
}
