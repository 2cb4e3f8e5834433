package dev.sluice.flow.project;

import dev.sluice.flow.plan.AlertKind;
import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.plan.Param;
import dev.sluice.flow.plan.StartAfter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;

/** Reads the keys of a flow that Azkaban does not have, wherever a format keeps them. */
final class RulesReader {
    static final List<String> FLOW_ONLY =
            List.of("overlap", "maxActiveRuns", "label", "placement", StartAfterReader.KEY);
    static final List<String> FLOW_OR_JOB = List.of("deadline", "timeout");
    static final List<String> ALERTS =
            Stream.of(AlertKind.values()).map(RulesReader::keyOf).toList();

    static final List<Overlap> OVERLAPS = List.of(Overlap.QUEUE, Overlap.SKIP, Overlap.ALLOW);

    /** Of a schedule, a calendar, a channel, a pool or a queue. */
    static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}");

    static final String NAME_FIX = "use up to 64 letters, digits, '.', '-' and '_', starting with a letter or a digit";

    private static final Pattern ADDRESS =
            Pattern.compile("(?i:mailto:)?+\\s*+([^\\s@,;<>:\"]{1,64}+@[^\\s@,;<>:\"/?]{1,255}+)");

    private RulesReader() {}

    /** @param alerts the comma lists of recipients under each of {@link #ALERTS} */
    static FlowRules ofFlow(
            Values keys,
            List<FileSchedule> schedules,
            List<Param> params,
            List<StartAfter> startAfter,
            Function<String, List<Text>> alerts,
            Problems problems) {
        keys.find("label").ifPresent(label -> TimeReferenceCheck.check(label, Scope.EMPTY, problems));
        Map<AlertKind, List<String>> recipients = new EnumMap<>(AlertKind.class);
        for (AlertKind kind : AlertKind.values()) {
            List<String> named = alerts.apply(keyOf(kind)).stream()
                    .flatMap(list -> list.items().stream().map(list::with))
                    .flatMap(item -> recipient(item, problems).stream())
                    .distinct()
                    .toList();
            if (!named.isEmpty()) {
                recipients.put(kind, named);
            }
        }
        return new FlowRules(
                schedules,
                keys.choice("overlap", OVERLAPS),
                keys.count("maxActiveRuns"),
                keys.text("label"),
                keys.duration("deadline"),
                keys.duration("timeout"),
                recipients,
                Boolean.TRUE.equals(
                        keys.choice("placement", Map.of("together", false, "spread", true), "use together or spread")),
                params,
                startAfter);
    }

    private static String keyOf(AlertKind kind) {
        return CaseUtils.toCamelCase(kind.name(), false, '_');
    }

    private static Optional<String> recipient(Text text, Problems problems) {
        Matcher address = ADDRESS.matcher(text.value());
        if (address.matches()) {
            return Optional.of("mailto:" + address.group(1));
        }
        if (NAME.matcher(text.value()).matches()) {
            return Optional.of(text.value());
        }
        problems.error(
                text,
                "'%s' is neither a mail address nor the name of a channel".formatted(text.value()),
                "write one address as in mailto:ops@example.org, or a name as in team-chat; a URL belongs in a channel"
                        + " on the server");
        return Optional.empty();
    }
}
