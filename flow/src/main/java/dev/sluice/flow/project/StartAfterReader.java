package dev.sluice.flow.project;

import dev.sluice.flow.plan.FlowName;
import dev.sluice.flow.plan.StartAfter;
import dev.sluice.flow.plan.StartAfter.On;
import dev.sluice.flow.wait.WaitKeys;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads {@code startAfter}: a flow's name, a map with {@code flow} and {@code on}, or a list of either. */
final class StartAfterReader {
    static final String KEY = "startAfter";

    private StartAfterReader() {}

    static List<StartAfter> read(Fields file, Problems problems) {
        return file.value(KEY).stream()
                .flatMap(value -> (value instanceof Yaml.Sequence list ? list.items() : List.of(value)).stream())
                .flatMap(item -> item(item, problems).stream())
                .toList();
    }

    /** From a {@code .job} file, which has only names. */
    static List<StartAfter> read(Values keys, Problems problems) {
        return keys.find(KEY).stream()
                .flatMap(list -> list.items().stream().map(list::with))
                .flatMap(flow -> start(flow, On.SUCCESS, problems).stream())
                .toList();
    }

    private static Optional<StartAfter> item(Yaml item, Problems problems) {
        if (item instanceof Yaml.Scalar) {
            return start(item.text(), On.SUCCESS, problems);
        }
        return Fields.of(item, KEY, List.of("flow", "on"), problems).flatMap(fields -> {
            On on = Objects.requireNonNullElse(fields.values().choice("on", List.of(On.values())), On.SUCCESS);
            return fields.requiredText("flow", "crm/hourly").flatMap(flow -> start(flow, on, problems));
        });
    }

    private static Optional<StartAfter> start(Text flow, On on, Problems problems) {
        Optional<FlowName> name = WaitKeys.isComputed(flow.value()) ? Optional.empty() : FlowName.parse(flow.value());
        if (name.isEmpty()) {
            problems.error(flow, "'%s' does not name a flow".formatted(flow.value()), FlowName.HOW_TO_WRITE);
        }
        return name.map(found -> new StartAfter(found, on, flow.line()));
    }
}
