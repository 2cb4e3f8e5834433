package dev.sluice.flow.project;

import dev.sluice.flow.plan.ForEach;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.TriggerRule;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.flow.timetable.TimingException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a node that Azkaban does not have, wherever a format keeps them. */
final class NodeRulesReader {
    static final List<String> OF_ANY_NODE =
            List.of("latestOnly", "triggerRule", "onlyIf", "start", "forEach", "concurrency", "owner");
    /** Besides {@code deadline} and {@code timeout}, which a whole flow may have too. */
    static final List<String> OF_JOBS = List.of("dependsOnPast", "onTimeout", "pool", "slots", "queue", "priority");

    private static final int LONGEST_OWNER = 200;
    private static final Map<String, TriggerRule> TRIGGER_RULES = new LinkedHashMap<>();

    static {
        List.of(TriggerRule.values()).forEach(rule -> TRIGGER_RULES.put(rule.key(), rule));
    }

    private final Values keys;
    private final Problems problems;

    NodeRulesReader(Values keys, Problems problems) {
        this.keys = keys;
        this.problems = problems;
    }

    NodeRules read(NodeDraft node) {
        Values ofJob = node.isFlow() ? new Values(key -> Optional.empty(), problems) : keys;
        keys.find("onlyIf").ifPresent(text -> node.onlyIf = text);
        keys.find("forEach").ifPresent(text -> node.forEach = text);
        return new NodeRules(
                keys.flag("latestOnly"),
                ofJob.flag("dependsOnPast"),
                ofJob.duration("deadline"),
                ofJob.duration("timeout"),
                Boolean.TRUE.equals(ofJob.choice("onTimeout", Map.of("fail", false, "skip", true), "use fail or skip")),
                keys.choice("triggerRule", TRIGGER_RULES, "use one of " + String.join(", ", TRIGGER_RULES.keySet())),
                keys.text("onlyIf"),
                keys.find("start").map(this::day).orElse(null),
                forEach(),
                keys.find("owner").map(this::owner).orElse(null),
                ofJob.find("pool").map(this::pools).orElse(Map.of()),
                ofJob.find("queue").map(text -> name(text, "queue")).orElse(null),
                ofJob.find("priority").map(this::priority).orElse(0),
                false);
    }

    private @Nullable LocalDate day(Text text) {
        try {
            return Dates.day(text.value());
        } catch (TimingException e) {
            problems.error(text, "start: " + e.what(), e.fix());
            return null;
        }
    }

    private @Nullable ForEach forEach() {
        String list = keys.text("forEach");
        return list == null ? null : new ForEach(list, keys.count("concurrency"));
    }

    private String owner(Text text) {
        if (text.value().length() > LONGEST_OWNER || text.value().chars().anyMatch(Character::isISOControl)) {
            problems.error(text, "the owner is not one line of up to " + LONGEST_OWNER + " characters", "shorten it");
        }
        return text.value();
    }

    /** Names with commas between them. One may be followed by a colon and its slots. */
    private Map<String, Integer> pools(Text list) {
        int usual = Objects.requireNonNullElse(keys.count("slots"), 1);
        var pools = new TreeMap<String, Integer>();
        for (String item : list.items()) {
            String[] parts = item.split(":", 2);
            Integer own = parts.length == 1
                    ? null
                    : new Values(key -> Optional.of(list.with(parts[1])), problems).count("the number of slots");
            pools.put(name(list.with(parts[0].strip()), "pool"), Objects.requireNonNullElse(own, usual));
        }
        return Collections.unmodifiableMap(pools);
    }

    private String name(Text name, String kind) {
        if (!RulesReader.NAME.matcher(name.value()).matches()) {
            problems.error(name, "a %s cannot be named '%s'".formatted(kind, name.value()), RulesReader.NAME_FIX);
        }
        return name.value();
    }

    private int priority(Text text) {
        if (!text.value().matches("[-+]?\\d{1,9}")) {
            problems.error(
                    text,
                    "priority is '%s', which is not a whole number".formatted(text.value()),
                    "write it like 10 or -1");
            return 0;
        }
        return Integer.parseInt(text.value());
    }
}
