package dev.sluice.flow.project;

import dev.sluice.flow.parameter.ParameterException;
import dev.sluice.flow.parameter.Parameters;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.plan.Param;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the schedules of one {@code .flow} file, that of its {@code trigger} block included. */
final class ScheduleReader {
    static final List<String> KEYS = Stream.concat(
                    Stream.of("name", "params", "disabled", "overlap", "failureAction"), TimingReader.KEYS.stream())
            .toList();
    private static final String DEFAULT_NAME = "default";
    private static final Map<String, FailureAction> FAILURE_ACTIONS = failureActions();

    private final List<NodeDraft> nodes;
    private final List<Param> params;
    private final Problems problems;
    private final Set<String> names = new HashSet<>();
    private final Set<String> paths = new HashSet<>();

    /** @param nodes all of the file's, at any depth */
    ScheduleReader(List<NodeDraft> nodes, List<Param> params, Problems problems) {
        this.params = params;
        this.nodes = nodes;
        this.problems = problems;
    }

    /** @param trigger the cron expression of its trigger, if that is to be scheduled */
    List<FileSchedule> read(Fields file, Optional<Text> trigger) {
        var schedules = new ArrayList<FileSchedule>();
        trigger.flatMap(cron -> TimingReader.ofTrigger(cron, problems))
                .map(timing -> new FileSchedule(FileSchedule.TRIGGER, timing, Map.of(), List.of(), Overlap.ALLOW, null))
                .ifPresent(schedules::add);
        for (Yaml item : file.list("schedules")) {
            Fields.of(item, "a schedule", KEYS, problems).map(this::schedule).ifPresent(schedules::add);
        }
        return List.copyOf(schedules);
    }

    private FileSchedule schedule(Fields fields) {
        Values keys = fields.values();
        Map<String, Text> parameters = fields.textMap("params");
        parameters.values().forEach(value -> TimeReferenceCheck.check(value, Scope.EMPTY, problems));
        checkParameters(Scope.valuesOf(parameters), fields.start());
        return new FileSchedule(
                name(keys.find("name"), fields.start()),
                new TimingReader(keys, fields.start(), problems).read(),
                Scope.valuesOf(parameters),
                fields.oneOrMore("disabled").stream()
                        .map(Text::strip)
                        .map(this::path)
                        .distinct()
                        .toList(),
                keys.choice("overlap", RulesReader.OVERLAPS),
                keys.choice(
                        "failureAction", FAILURE_ACTIONS, "use finishCurrent, cancelImmediately or finishPossible"));
    }

    private void checkParameters(Map<String, String> given, Text at) {
        try {
            Parameters.check(params, given);
            params.stream()
                    .filter(param -> given.getOrDefault(param.name(), "").contains("${"))
                    .forEach(param -> problems.error(
                            at,
                            "the value of '%s' is data, so a reference in it would stay as written"
                                    .formatted(param.name()),
                            "make it the parameter's default"));
        } catch (ParameterException e) {
            problems.error(at, "this schedule could start no run. " + e.what(), e.fix());
        }
    }

    private String name(Optional<Text> given, Text start) {
        Text at = given.orElse(start.with(DEFAULT_NAME));
        String name = at.value();
        if (!RulesReader.NAME.matcher(name).matches()) {
            problems.error(at, "a schedule cannot be named '%s'".formatted(name), RulesReader.NAME_FIX);
        } else if (name.equals(FileSchedule.TRIGGER) || name.equals(FileSchedule.AZKABAN)) {
            problems.error(at, "the name '%s' is kept for Azkaban's own schedules".formatted(name), "choose another");
        } else if (!names.add(name)) {
            problems.error(at, "two schedules are named '%s'".formatted(name), "give each a 'name' of its own");
        }
        return name;
    }

    private String path(Text path) {
        if (paths.isEmpty()) {
            nodes.forEach(node -> paths.add(node.path()));
        }
        if (!paths.contains(path.value())) {
            problems.error(
                    path,
                    "there is no node '%s' to disable".formatted(path.value()),
                    problems.suggest(path.value(), paths, "name a node, or one in an embedded flow as outer:inner"));
        }
        return path.value();
    }

    /** By the names of either API, and by those of {@code failure.action}. */
    private static Map<String, FailureAction> failureActions() {
        var actions = new TreeMap<>(FlowDraft.FAILURE_ACTIONS);
        Stream.of(FailureAction.values()).forEach(action -> actions.put(action.name(), action));
        return actions;
    }
}
