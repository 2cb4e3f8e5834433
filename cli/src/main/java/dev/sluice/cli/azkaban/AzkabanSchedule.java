package dev.sluice.cli.azkaban;

import dev.sluice.contracts.imports.ImportedSchedule;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.plan.Deadline;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.flow.timetable.Timing.CatchUp;
import dev.sluice.flow.timetable.Timing.DateIs;
import dev.sluice.flow.timetable.TimingException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A schedule as Azkaban tells it. Its times are text in the server's zone, and its own zone and end are not told. */
public final class AzkabanSchedule {
    private static final DateTimeFormatter TEXT = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
    private static final Pattern PERIOD = Pattern.compile("(\\d+) (year|month|week|day|hour|minute|second)\\(s\\)");

    /** Azkaban looks once a minute, and its clock may be off. */
    private static final Duration LONGEST_DELAY = Duration.ofMinutes(3);

    private final String project;
    private final String flow;
    private final Instant first;
    private final JsonNode schedule;
    private final JsonNode slas;

    AzkabanSchedule(String project, String flow, Instant first, JsonNode schedule, JsonNode slas) {
        this.project = project;
        this.flow = flow;
        this.first = first;
        this.schedule = schedule;
        this.slas = slas;
    }

    /**
     * @param zone Azkaban's
     * @throws TimingException if Sluice cannot read its times, or none is left
     */
    public ImportedSchedule translate(Graph graph, ZoneId zone, Instant now, Consumer<String> warnings) {
        String shown = schedule.path("firstSchedTime").asString();
        if (!TEXT.format(first.atZone(zone)).equals(shown)) {
            throw new AzkabanException("Azkaban's zone is not %s, since it shows %s as %s. Give it with --timezone."
                    .formatted(zone, first, shown));
        }
        var options = new Options(graph, warnings);
        RunRequest run = options.ofSchedule(project, flow, schedule.path("executionOptions"))
                .withDeadlines(deadlines(options, warnings));
        return new ImportedSchedule(schedule.path("submitUser").asString(), timing(zone, now, warnings), run);
    }

    /** Whether its end has come, after which Azkaban still lists it. */
    public boolean hasEnded(ZoneId zone, Instant now) {
        Instant next = next(zone);
        return next == null || next.isBefore(now.minus(LONGEST_DELAY));
    }

    /** A period counts in the server's zone or in UTC, and only its next time can tell which. */
    private Timing timing(ZoneId zone, Instant now, Consumer<String> warnings) {
        Timing local = timingIn(zone.getId());
        Instant theirs = next(zone);
        Instant from = theirs == null ? now : ObjectUtils.min(now, theirs.minusSeconds(1));
        String ours = nextAfter(local, from, zone);
        String shown = schedule.path("nextExecTime").asString();
        if (ours.equals(shown) || hasEnded(zone, now)) {
            return local;
        }
        if (local.period() != null && nextAfter(timingIn("UTC"), from, zone).equals(shown)) {
            return timingIn("UTC");
        }
        warnings.accept(
                "Azkaban gives its next time as %s, and Sluice as %s (%s). It may have an end, which Azkaban does not tell."
                        .formatted(shown, ours, zone));
        return local;
    }

    private Timing timingIn(String zone) {
        String cron = StringUtils.stripToNull(schedule.path("cronExpression").asString(""));
        String period = cron == null ? period() : null;
        String start = period == null ? null : first.toString();
        String at = cron == null && period == null ? first.toString() : null;
        CatchUp catchUp = schedule.path("backExecuteOnce").asBoolean(false) ? CatchUp.LATEST : CatchUp.NONE;
        return new Timing(cron, null, period, at, zone, start, null, null, DateIs.DUE, catchUp, null, null);
    }

    private @Nullable String period() {
        String words = schedule.path("period").asString("null");
        Matcher period = PERIOD.matcher(words);
        if (period.matches()) {
            return period.group(1)
                    + (period.group(2).equals("month") ? 'M' : period.group(2).charAt(0));
        }
        if (words.equals("null")) {
            return null;
        }
        throw new AzkabanException("Its period '%s' is in no form that is known.".formatted(words));
    }

    private @Nullable Instant next(ZoneId zone) {
        String text = schedule.path("nextExecTime").asString("-");
        return text.equals("-")
                ? null
                : LocalDateTime.parse(text, TEXT).atZone(zone).toInstant();
    }

    private static String nextAfter(Timing timing, Instant from, ZoneId zone) {
        Instant next = Timetable.of(timing, zone, from, null).nextDueAfter(from);
        return next == null ? "-" : TEXT.format(next.atZone(zone));
    }

    private List<Deadline> deadlines(Options options, Consumer<String> warnings) {
        List<String> recipients = Azkaban.strings(slas.path("slaEmails")).stream()
                .filter(StringUtils::isNotBlank)
                .map(address -> "mailto:" + address.strip())
                .toList();
        slas.path("slaAlerters").propertyNames().stream()
                .filter(alerter -> !alerter.equals("email"))
                .forEach(alerter -> warnings.accept(
                        "Its SLAs also go to the plug-in '%s'. Add a channel in its place.".formatted(alerter)));
        var deadlines = new ArrayList<Deadline>();
        for (JsonNode rule : slas.path("settings")) {
            String job = rule.path("id").asString("");
            List<String> actions = Azkaban.strings(rule.path("actions"));
            if (!actions.isEmpty() && (job.isEmpty() || options.isKnown(job))) {
                deadlines.add(new Deadline(
                        job.isEmpty() ? null : job,
                        Duration.parse("PT" + rule.path("duration").asString()),
                        rule.path("rule").asString().startsWith("SUCC"),
                        actions.contains("EMAIL"),
                        actions.contains("KILL"),
                        recipients));
            }
        }
        return deadlines;
    }
}
