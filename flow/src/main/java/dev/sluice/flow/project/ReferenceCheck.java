package dev.sluice.flow.project;

import dev.sluice.flow.properties.References;
import dev.sluice.flow.properties.TimeReference;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Warns, once for each name, about a {@code ${name}} that a job uses and that nothing in the project provides. */
final class ReferenceCheck {
    private static final Pattern BUILT_IN = Pattern.compile("azkaban\\..*|working\\.dir|user\\.to\\.proxy|jvm\\.args");
    private static final Set<String> TYPES_WITH_OUTPUTS = Set.of("sql", "http", "wait");
    private static final List<String> RUN_KEYS = List.of(
            "run.id",
            "run.label",
            "run.date",
            "run.time",
            "run.zone",
            "run.due",
            "run.clock",
            "run.interval.start",
            "run.interval.end");

    private final Set<String> passedIn;
    private final StoredNameCheck stored;
    private final Problems problems;
    private final Set<String> reported = new HashSet<>();
    private final Map<NodeDraft, Boolean> writesOutputs = new HashMap<>();

    /** @param passedIn keys that a job may get from elsewhere than its own scope */
    ReferenceCheck(Set<String> passedIn, StoredNameCheck stored, Problems problems) {
        this.stored = stored;
        this.passedIn = passedIn;
        this.problems = problems;
    }

    static Collection<String> namesIn(Text text) {
        return References.in(text.value()).names();
    }

    void check(NodeDraft job) {
        Map<String, Text> used = keysUsedBy(job);
        var seen = new HashSet<>(used.keySet());
        var unvisited = new ArrayDeque<>(used.entrySet());
        while (!unvisited.isEmpty()) {
            Map.Entry<String, Text> key = unvisited.remove();
            checkTimes(job, key.getValue());
            for (String name : namesIn(key.getValue())) {
                if (name.equals(key.getKey()) && job.scope.own().containsKey(name)) {
                    problems.warn(
                            key.getValue(),
                            "'%s' refers to itself, which fails a job that uses it".formatted(name),
                            "give the new value another name");
                } else if (seen.add(name)) {
                    job.scope
                            .find(name)
                            .ifPresentOrElse(
                                    text -> unvisited.add(Map.entry(name, text)),
                                    () -> checkUndefined(job, key.getValue().with(name), "the job fails"));
                }
            }
        }
    }

    private void checkTimes(NodeDraft job, Text text) {
        TimeReferenceCheck.check(text, job.scope, problems);
        for (TimeReference time : TimeReference.in(text.value())) {
            if (time.isUnmistakable() && job.scope.find(time.name()).isEmpty()) {
                checkUndefined(job, text.with(time.name()), time + " stays as written");
            }
        }
    }

    /** What other types read is not known here, but a job's own keys are there to be read. */
    private static Map<String, Text> keysUsedBy(NodeDraft job) {
        var used = new TreeMap<String, Text>();
        if (job.onlyIf != null) {
            used.put("onlyIf", job.onlyIf);
        }
        if (job.forEach != null) {
            used.put("forEach", job.forEach);
        }
        if (!job.type.value().equals("noop") && !job.isFlow()) {
            used.putAll(CommandCheck.runsCommands(job) ? CommandCheck.commandsOf(job) : job.scope.own());
            used.putAll(ScriptCheck.referencesOf(job));
            used.putAll(job.scope.startingWith("env."));
            for (String key :
                    List.of("working.dir", "retries", "retry.backoff", "retry.backoff.factor", "retry.backoff.max")) {
                job.scope.find(key).ifPresent(text -> used.put(key, text));
            }
        }
        return used;
    }

    private void checkUndefined(NodeDraft job, Text reference, String outcome) {
        String name = reference.value();
        if (reported.contains(name)
                || passedIn.contains(name)
                || RUN_KEYS.contains(name)
                || BUILT_IN.matcher(name).matches()
                || (job.isRepeated && (name.equals("item") || name.startsWith("item.")))
                || stored.checkReference(reference)
                || mayGetOutputs(job)) {
            return;
        }
        reported.add(name);
        String fix = name.matches("[A-Z][A-Z_0-9]*+")
                ? "define it, or write $" + name + " without braces if it is meant for a shell"
                : "define it, or give it as a parameter of each run";
        fix = problems.suggest(name, passedIn, problems.suggest(name, RUN_KEYS, fix));
        for (Set<String> keys : job.scope.keys()) {
            fix = problems.suggest(name, keys, fix);
        }
        problems.warn(
                reference,
                "${%s} is not defined, so %s unless a parameter, an output or the executor provides it"
                        .formatted(name, outcome),
                fix);
    }

    /** Whether a parent, its own or that of a flow around it, can be seen to write outputs. */
    private boolean mayGetOutputs(NodeDraft job) {
        for (NodeDraft node = job; node != null; node = node.container) {
            if (node.parents.stream()
                    .anyMatch(parent -> writesOutputs.computeIfAbsent(parent, ReferenceCheck::writes))) {
                return true;
            }
        }
        return false;
    }

    private static boolean writes(NodeDraft job) {
        return TYPES_WITH_OUTPUTS.contains(job.type.value())
                || job.scope.own().values().stream()
                        .anyMatch(text -> text.value().contains("JOB_OUTPUT_PROP_FILE"));
    }
}
