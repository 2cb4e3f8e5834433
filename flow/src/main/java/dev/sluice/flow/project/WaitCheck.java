package dev.sluice.flow.project;

import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Problem.Severity;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.FlowLink;
import dev.sluice.flow.wait.FlowLinks;
import dev.sluice.flow.wait.WaitException;
import dev.sluice.flow.wait.WaitKeys;
import dev.sluice.flow.wait.WaitReader;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks each wait by reading it as a run would, and the links between the flows of one project. */
final class WaitCheck {
    private static final RunDates ANY_DATES = RunDates.of(Instant.EPOCH, Instant.EPOCH, ZoneOffset.UTC);

    /** Stand-ins for values that are known only in a run; any other key takes any word. */
    private static final Map<String, String> SAMPLES =
            Map.of("time", "1m", "since", "1m", "every", "1m", "checkTimeout", "1m", "match", "date");

    /** Of the kinds that no executor checks, those that each option is for. */
    private static final Map<String, List<String>> OPTIONS = new TreeMap<>(Map.of(
            "approvers", List.of("approval"),
            "key", List.of("event", "topic"),
            "since", List.of("event", "topic"),
            "match", List.of("flow", "topic"),
            "every", List.of("flow"),
            "checkTimeout", List.of()));

    private WaitCheck() {}

    static void check(NodeDraft wait, Set<String> jobTypes, Problems problems) {
        Map<String, Text> own = wait.scope.own();
        Text named = own.get(WaitKeys.KIND);
        if (named != null && WaitKeys.isComputed(named.value())) {
            return;
        }
        try {
            String kind = WaitKeys.kindOf(own.keySet(), named == null ? null : named.value());
            if (read(wait.scope) instanceof Awaited.Check) {
                checkKind(wait, kind, jobTypes, problems);
            } else {
                own.forEach((key, text) -> checkOption(kind, key, text, problems));
            }
        } catch (WaitException e) {
            problems.error(wait.scope.find(e.key()).orElse(wait.name), e.what(), e.fix());
        }
    }

    private static void checkKind(NodeDraft wait, String kind, Set<String> jobTypes, Problems problems) {
        Map<String, Text> own = wait.scope.own();
        if (!WaitKeys.BUILT_IN.contains(kind) && !jobTypes.contains(Awaited.Check.jobTypeOf(kind))) {
            problems.warn(
                    own.getOrDefault(WaitKeys.KIND, wait.name),
                    "there is no kind of wait '%s', so this one will time out".formatted(kind),
                    problems.suggest(kind, WaitKeys.BUILT_IN, "install its plug-in"));
        } else if (WaitKeys.BUILT_IN.contains(kind)
                && own.containsKey(kind)
                && wait.scope.word(kind).isEmpty()) {
            problems.error(own.get(kind), "the wait's '%s' is empty".formatted(kind), "give it a value");
        }
    }

    /** A misspelt {@code approvers} or {@code key} would let the wait pass when it should not. */
    private static void checkOption(String kind, String key, Text at, Problems problems) {
        List<String> kinds = OPTIONS.get(key);
        if ((kinds != null || key.equals(kind)) && at.value().contains("${secret.")) {
            problems.error(
                    at,
                    "a wait with '%s' cannot use a secret, since it shows what it waits for".formatted(kind),
                    "use a variable instead");
        }
        if (kinds != null && !kinds.contains(kind)) {
            problems.warn(at, "'%s' has no effect in a wait with '%s'".formatted(key, kind), "remove it");
        } else if (kinds == null && !List.of(kind, "type", WaitKeys.KIND).contains(key)) {
            String fix = problems.suggest(key, OPTIONS.keySet(), "");
            if (!fix.isEmpty()) {
                problems.warn(at, "the key '%s' has no effect".formatted(key), fix);
            }
        }
    }

    /** @throws WaitException if a key that needs no run to be known cannot be used */
    static Awaited read(Scope wait) {
        return new WaitReader(wait.own().keySet(), key -> valueOf(wait, key), ANY_DATES, RunKind.MANUAL, Instant.EPOCH)
                .read();
    }

    private static @Nullable String valueOf(Scope wait, String key) {
        return wait.find(key)
                .map(text -> WaitKeys.isComputed(text.value()) ? SAMPLES.getOrDefault(key, "any") : text.value())
                .orElse(null);
    }

    /** Links that name a project are the scheduler's to check, as it knows the others. */
    static void checkLinks(ProjectPlan plan, Problems problems) {
        var links = new FlowLinks();
        links.put(
                0,
                "",
                FlowLink.allIn(plan).stream()
                        .filter(link -> link.upstream().project() == null)
                        .toList());
        var inCycles = new HashSet<FlowLinks.Edge>();
        for (FlowLinks.Edge edge : links.of(0)) {
            FlowLink link = edge.link();
            var at = new Text("", link.file(), link.line());
            String flow = link.upstream().flow();
            if (plan.flow(flow).isEmpty()) {
                problems.warn(
                        at,
                        "this %s the flow '%s', which the project does not have".formatted(link.verb(), flow),
                        problems.suggest(
                                flow, plan.flows().keySet(), "add it, or name its project, as in crm/" + flow));
            } else if (!inCycles.contains(edge)) {
                links.cycleThrough(edge, any -> true).ifPresent(cycle -> {
                    inCycles.addAll(cycle);
                    boolean endless =
                            cycle.stream().allMatch(step -> step.link().startsItsFlow());
                    problems.add(
                            endless ? Severity.ERROR : Severity.WARNING,
                            at,
                            FlowLinks.inWords(cycle, any -> true),
                            "remove one of these dependencies");
                });
            }
        }
    }
}
