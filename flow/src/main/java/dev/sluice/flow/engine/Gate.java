package dev.sluice.flow.engine;

import dev.sluice.flow.condition.Condition;
import dev.sluice.flow.condition.Macro;
import dev.sluice.flow.engine.Tally.Outcome;
import dev.sluice.flow.engine.Tally.Step;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.TriggerRule;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a node may run, going by how its parents ended and what other jobs put out. */
final class Gate {
    /** @param why for a skip or a cancellation */
    record Verdict(Step step, String why) {
        static final Verdict WAIT = new Verdict(Step.WAIT, "");
        static final Verdict RUN = new Verdict(Step.RUN, "");
    }

    private Gate() {}

    static Verdict of(Node node, Progress progress) {
        Tally parents = progress.parentsOf(node);
        TriggerRule rule = node.triggerRule();
        if (rule == null) {
            return parents.isComplete() ? underMacro(node, progress) : Verdict.WAIT;
        }
        Step step = node.parents().isEmpty() ? Step.RUN : parents.under(rule);
        return switch (step) {
            case WAIT -> Verdict.WAIT;
            case RUN -> Verdict.RUN;
            case SKIP, CANCEL ->
                new Verdict(step, "its triggerRule is %s, and its parents are: %s".formatted(rule.key(), parents));
        };
    }

    /** Azkaban's way. A skip passes on only to a node that has no macro. */
    private static Verdict underMacro(Node node, Progress progress) {
        Tally parents = progress.parentsOf(node);
        Macro macro = macroOf(node);
        if (!holds(macro, parents.good(), parents.bad())) {
            if (macro != Macro.ALL_SUCCESS) {
                return new Verdict(
                        Step.CANCEL, "its condition is false: " + macro.name().toLowerCase(Locale.ROOT));
            }
            Node parent = parentThat(Set.of(Outcome.FAILED, Outcome.CANCELLED), node, progress);
            return new Verdict(
                    Step.CANCEL, "it depends on %s, which ended %s".formatted(parent.path(), progress.status(parent)));
        }
        Condition condition = node.condition();
        if (condition != null
                && !condition.holds((job, key) -> node.sibling(job)
                        .map(source -> progress.of(source).outputs().get(key))
                        .orElse(null))) {
            return new Verdict(
                    Step.CANCEL, "its condition is false: " + node.plan().condition());
        }
        if (macro == Macro.ALL_SUCCESS && parents.hasSkips()) {
            Node parent = parentThat(Set.of(Outcome.SKIPPED), node, progress);
            return new Verdict(Step.SKIP, "it depends on " + parent.path() + ", which was skipped");
        }
        return Verdict.RUN;
    }

    private static Node parentThat(Set<Outcome> outcomes, Node node, Progress progress) {
        return node.parents().stream()
                .flatMap(parent -> Stream.concat(
                        Stream.of(parent), parent.isForEach() ? parent.members().stream() : Stream.empty()))
                .filter(parent -> Optional.ofNullable(progress.countedAs(parent))
                        .filter(outcomes::contains)
                        .isPresent())
                .findFirst()
                .orElseThrow();
    }

    /** Why the node has no part in a run for this date, if its {@code start} is later. */
    static Optional<String> tooEarly(Node node, RunSettings settings) {
        LocalDate start = node.plan().rules().start();
        return start != null
                        && LocalDate.ofInstant(
                                        settings.dates().date(),
                                        settings.dates().zone())
                                .isBefore(start)
                ? Optional.of("it starts with the logical date " + start)
                : Optional.empty();
    }

    /** Whether a skipped node was only no part of this run, and so counts as a success and not as a branch not taken. */
    static boolean wasLeftOut(Node node, NodeState state, RunSettings settings) {
        return settings.disables(node)
                || tooEarly(node, settings)
                        .filter(why -> why.equals(state.remark()))
                        .isPresent();
    }

    /** Cancelled only because the run had stopped. What comes after it, or its flow, may have succeeded even so. */
    static boolean wasCutOff(Node node, Progress progress) {
        return progress.status(node) == Status.CANCELLED && of(node, progress).step() != Step.CANCEL;
    }

    /** Whether it has itself ended badly, and its children do not all expect that and so absorb it. */
    static boolean failsTheRun(Node node, Progress progress) {
        return hasFailedItself(node, progress)
                && (node.children().isEmpty()
                        || node.children().stream().anyMatch(child -> macroOf(child) == Macro.ALL_SUCCESS));
    }

    /** A flow does so only if its own {@code onlyIf} or {@code forEach} cannot be worked out. */
    private static boolean hasFailedItself(Node node, Progress progress) {
        Status status = progress.status(node);
        if (!node.isFlow()) {
            return status.isFailure();
        }
        return status == Status.FAILED
                && !node.isRoot()
                && node.members().stream()
                        .noneMatch(member -> progress.status(member).isFailure());
    }

    private static Macro macroOf(Node node) {
        Condition condition = node.condition();
        return condition == null ? Macro.ALL_SUCCESS : condition.macro();
    }

    private static boolean holds(Macro macro, int good, int bad) {
        return switch (macro) {
            case ALL_SUCCESS -> bad == 0;
            case ALL_FAILED -> good == 0;
            case ALL_DONE -> true;
            case ONE_SUCCESS -> good > 0;
            case ONE_FAILED -> bad > 0;
        };
    }
}
