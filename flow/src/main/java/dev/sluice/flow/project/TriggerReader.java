package dev.sluice.flow.project;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads Azkaban's {@code trigger} block. */
final class TriggerReader {
    private static final List<String> KEYS = List.of("schedule", "maxWaitMins", "triggerDependencies");
    private static final String EXAMPLE_CRON = "0 30 4 ? * *";
    private static final Pattern CRON = Pattern.compile("0(\\s++[\\w*?/,#-]++){5,6}");
    private static final BigInteger MOST_MINUTES =
            BigInteger.valueOf(Duration.ofDays(10).toMinutes());

    record Trigger(Text cron, Duration longestWait, List<Dependency> dependencies) {}

    record Dependency(Text name, Text type, NavigableMap<String, Text> params) {}

    private TriggerReader() {}

    /** Empty if there is none, or it has no sound schedule. */
    static Optional<Trigger> read(Fields flow, Problems problems) {
        return flow.value("trigger")
                .flatMap(value -> Fields.of(value, "a trigger", KEYS, problems))
                .flatMap(trigger -> {
                    Duration longestWait = longestWait(trigger, problems);
                    List<Dependency> dependencies = dependenciesOf(trigger, problems);
                    return cronOf(trigger, problems).map(cron -> new Trigger(cron, longestWait, dependencies));
                });
    }

    private static Optional<Text> cronOf(Fields trigger, Problems problems) {
        trigger.require("schedule", "{type: cron, value: \"" + EXAMPLE_CRON + "\"}");
        Fields schedule = trigger.value("schedule")
                .flatMap(value -> Fields.of(value, "a schedule", List.of("type", "value"), problems))
                .orElse(null);
        if (schedule == null) {
            return Optional.empty();
        }
        schedule.requiredText("type", "cron")
                .filter(type -> !type.value().equals("cron"))
                .ifPresent(type ->
                        problems.error(type, "there is no schedule type '%s'".formatted(type.value()), "use cron"));
        Optional<Text> cron = schedule.requiredText("value", EXAMPLE_CRON).map(Text::strip);
        if (cron.isPresent() && !CRON.matcher(cron.get().value()).matches()) {
            problems.error(
                    cron.get(),
                    "'%s' is not a Quartz cron expression whose seconds are 0"
                            .formatted(cron.get().value()),
                    "write six or seven fields, such as " + EXAMPLE_CRON);
            return Optional.empty();
        }
        return cron;
    }

    /** As in Azkaban, it is cut to ten days without a word. */
    private static Duration longestWait(Fields trigger, Problems problems) {
        if (!trigger.list("triggerDependencies").isEmpty()) {
            trigger.require("maxWaitMins", "60");
        }
        Text minutes = trigger.text("maxWaitMins").orElse(null);
        if (minutes != null && minutes.value().matches("0*+[1-9]\\d{0,99}+")) {
            return Duration.ofMinutes(
                    new BigInteger(minutes.value()).min(MOST_MINUTES).longValueExact());
        }
        if (minutes != null) {
            problems.error(minutes, "maxWaitMins is not a whole number above 0", "make it 1 or more");
        }
        return Duration.ZERO;
    }

    private static List<Dependency> dependenciesOf(Fields trigger, Problems problems) {
        var dependencies = new ArrayList<Dependency>();
        var names = new HashSet<String>();
        var awaited = new HashSet<List<Object>>();
        for (Yaml item : trigger.list("triggerDependencies")) {
            Fields fields = Fields.of(item, "a trigger dependency", List.of("name", "type", "params"), problems)
                    .orElse(null);
            if (fields == null) {
                continue;
            }
            Text name = fields.requiredText("name", "orders-landed").orElse(null);
            Text type = fields.requiredText("type", "kafka").map(Text::strip).orElse(null);
            NavigableMap<String, Text> params = fields.textMap("params");
            if (name != null && !names.add(name.value())) {
                problems.error(
                        name, "two trigger dependencies are named '%s'".formatted(name.value()), "rename one of them");
            }
            if (type != null && !awaited.add(List.of(type.value(), Scope.valuesOf(params)))) {
                problems.error(
                        fields.start(),
                        "an earlier trigger dependency has the same type and params",
                        "remove one of them");
            }
            if (name != null && type != null && !type.value().isEmpty()) {
                dependencies.add(new Dependency(name, type, params));
            }
        }
        return dependencies;
    }
}
