package dev.sluice.gateway.azkaban.run;

import static dev.sluice.gateway.azkaban.wire.Request.invalid;

import dev.sluice.flow.plan.Deadline;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Azkaban's SLA rules as deadlines, in both directions. */
public final class Slas {
    private static final String MAILTO = "mailto:";
    private static final int PARTS = 5;
    private static final Pattern HOURS_AND_MINUTES = Pattern.compile("(\\d{1,6}):(\\d{1,6})");
    private static final Comparator<String> BY_NUMBER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private Slas() {}

    /** @param group the parameters that hold the rules, as {@code group[n]} */
    public static List<Deadline> in(Request request, String group) {
        Map<String, String> rules = request.group(group);
        if (rules.isEmpty()) {
            return List.of();
        }
        return rules.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(BY_NUMBER))
                .map(Map.Entry::getValue)
                .filter(StringUtils::hasText)
                .map(rule -> parse(rule, recipients(request)))
                .toList();
    }

    public static List<Json> describe(List<Deadline> deadlines) {
        return deadlines.stream().map(Slas::describe).toList();
    }

    public static List<String> addresses(List<Deadline> deadlines) {
        return deadlines.stream()
                .flatMap(deadline -> deadline.recipients().stream())
                .filter(recipient -> recipient.startsWith(MAILTO))
                .map(recipient -> recipient.substring(MAILTO.length()))
                .distinct()
                .toList();
    }

    private static Deadline parse(String rule, List<String> recipients) {
        List<String> parts = Stream.of(rule.split(",", -1)).map(String::strip).toList();
        Matcher time = HOURS_AND_MINUTES.matcher(parts.size() == PARTS ? parts.get(2) : "");
        String fault = "Error parsing SLA setting '" + rule + "': ";
        if (!time.matches()) {
            throw invalid(fault + "write job,rule,H:MM,mail,kill as in ,SUCCESS,1:45,true,false.");
        }
        boolean mail = Boolean.parseBoolean(parts.get(3));
        boolean kill = Boolean.parseBoolean(parts.get(4));
        if (!mail && !kill) {
            throw invalid(fault + "it has no action. Make mail or kill true.");
        }
        return new Deadline(
                parts.get(0).isEmpty() ? null : parts.get(0),
                Duration.ofHours(Long.parseLong(time.group(1))).plusMinutes(Long.parseLong(time.group(2))),
                // The second is how slaInfo spells it, so what was read can be written back.
                parts.get(1).equalsIgnoreCase("SUCCESS") || parts.get(1).equalsIgnoreCase("SUCCEED"),
                mail,
                kill,
                recipients);
    }

    private static List<String> recipients(Request request) {
        String plain = request.optional("slaEmails").orElse("");
        String ofAlerter = request.optional("slaAlerters[email][recipients]").orElse("");
        if (!plain.isBlank() && !ofAlerter.isBlank()) {
            throw invalid("slaEmails and slaAlerters[email][recipients] cannot be combined. Give one of them.");
        }
        return ExecutionOptions.addresses(plain + ofAlerter).stream()
                .map(MAILTO::concat)
                .toList();
    }

    private static Json describe(Deadline deadline) {
        var actions = new ArrayList<String>();
        if (deadline.alert()) {
            actions.add("EMAIL");
        }
        if (deadline.kill()) {
            actions.add("KILL");
        }
        return Json.of("id", Objects.toString(deadline.job(), ""))
                .put("rule", deadline.success() ? "SUCCEED" : "FINISH")
                .put("duration", deadline.after().toMinutes() + "m")
                .put("actions", actions);
    }
}
