package dev.sluice.flow.wait;

import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.plan.FlowName;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.flow.timetable.Durations;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.TimingException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a wait's keys. The same keys and start give the same answer, so nothing about a wait has to be stored. */
public final class WaitReader {
    private static final Duration EVERY = Duration.ofSeconds(30);

    /** Word of the other flow's runs comes at once, so this is only for changes to its schedules. */
    private static final Duration FLOW_EVERY = Duration.ofMinutes(5);

    private static final Duration MOST_OFTEN = Duration.ofSeconds(1);
    private static final Duration CHECK_LIMIT = Duration.ofSeconds(30);
    private static final Duration LONGEST_CHECK = Duration.ofMinutes(10);
    private static final Duration TOPIC_LOOK_BACK = Duration.ofDays(1);
    private static final int LONGEST_QUESTION = 1000;
    private static final Pattern TIME_OF_DAY = Pattern.compile("([01]?\\d|2[0-3])(:[0-5]\\d){1,2}");
    private static final Pattern DATE_LIKE = Pattern.compile("\\d{1,4}[-/.]\\d.*|\\d{8}(?:[T ].*)?");
    private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}");
    private static final Pattern RESERVED_TOPIC = Pattern.compile("(?i)(sluice[._]|__).*");

    private final Set<String> own;
    private final Function<String, @Nullable String> values;
    private final RunDates dates;
    private final RunKind runKind;
    private final Instant startedAt;

    /**
     * @param own the keys that the node has itself
     * @param values of all keys that it sees, its own or inherited
     */
    public WaitReader(
            Set<String> own,
            Function<String, @Nullable String> values,
            RunDates dates,
            RunKind runKind,
            Instant startedAt) {
        this.own = own;
        this.values = values;
        this.dates = dates;
        this.runKind = runKind;
        this.startedAt = startedAt;
    }

    /** @throws WaitException if a key cannot be used */
    public Awaited read() {
        String kind = WaitKeys.kindOf(own, option(WaitKeys.KIND));
        return switch (kind) {
            case "time" -> time(required(kind));
            case "event" -> new Awaited.Event(EventNames.name(required(kind)), key(), window(Instant.EPOCH));
            case "topic" -> message(required(kind));
            case "approval" ->
                new Awaited.Approval(StringUtils.abbreviate(required(kind), LONGEST_QUESTION), approvers());
            case "flow" -> new Awaited.Runs(flow(required(kind)), isByDate(), every(FLOW_EVERY));
            default -> new Awaited.Check(kind, every(EVERY), checkLimit());
        };
    }

    private Duration checkLimit() {
        Duration limit = length("checkTimeout", CHECK_LIMIT);
        if (limit.isZero() || limit.compareTo(LONGEST_CHECK) > 0) {
            throw new WaitException(
                    "checkTimeout",
                    "checkTimeout has to be above zero, and at most " + Durations.inWords(LONGEST_CHECK),
                    "run what takes longer as a job with retries");
        }
        return limit;
    }

    private Duration every(Duration usual) {
        Duration every = length("every", usual);
        if (every.compareTo(MOST_OFTEN) < 0) {
            throw new WaitException("every", "every is less than a second", "write 1s or more");
        }
        return every;
    }

    private Awaited time(String text) {
        Instant until = TIME_OF_DAY.matcher(text).matches()
                ? next(LocalTime.parse(text.indexOf(':') == 1 ? "0" + text : text))
                : moment(
                        "time",
                        text,
                        "a time of day like 06:30, a date and time, or a delay like 10m",
                        startedAt::plus);
        return new Awaited.Time(until, Dates.inWords(until, dates.zone()) + " (" + dates.zone() + ")");
    }

    /** A run for a past date that no schedule started is due now, but stands in for one due at its interval's end. */
    private Instant next(LocalTime time) {
        Instant from = runKind.isOnTimetable() ? dates.due() : dates.intervalEnd();
        LocalDate day = LocalDate.ofInstant(from, dates.zone());
        Instant sameDay = Dates.onTheClock(day.atTime(time), dates.zone());
        return sameDay.isBefore(from) ? Dates.onTheClock(day.plusDays(1).atTime(time), dates.zone()) : sameDay;
    }

    private Awaited message(String topic) {
        if (!TOPIC.matcher(topic).matches()) {
            throw new WaitException(
                    "topic", "'%s' is no name for a topic".formatted(topic), "use letters, digits, '.', '_' and '-'");
        }
        if (RESERVED_TOPIC.matcher(topic).matches()) {
            throw new WaitException(
                    "topic",
                    "the topic %s is Sluice's or Kafka's own, and no wait may read it".formatted(topic),
                    "to wait for another flow, write 'flow: project/flow'");
        }
        String match = own.contains("match") ? values.apply("match") : null;
        try {
            return new Awaited.Message(
                    topic,
                    key(),
                    match == null ? null : Pattern.compile(match),
                    window(ObjectUtils.min(dates.intervalStart(), startedAt.minus(TOPIC_LOOK_BACK))),
                    !own.contains(WaitKeys.TRIGGER));
        } catch (PatternSyntaxException e) {
            throw new WaitException(
                    "match",
                    "match is not a regular expression: " + e.getDescription(),
                    "put a backslash before each character such as ( or [ that is meant as text");
        }
    }

    private @Nullable String key() {
        return own.contains("key") ? EventNames.key(required("key")) : null;
    }

    private Awaited.Window window(Instant earliest) {
        String since = option("since");
        if (since == null) {
            return new Awaited.Window(earliest, !own.contains("key"));
        }
        String forms = "a date and time like ${run.interval.start}, or a time before the run was due like 2h";
        return new Awaited.Window(moment("since", since, forms, dates.due()::minus), false);
    }

    private List<String> approvers() {
        if (!own.contains("approvers")) {
            return List.of();
        }
        List<String> names = Arrays.stream(required("approvers").split(",", -1))
                .map(name -> name.strip().replaceFirst("(?i)^group\\s*:\\s*", "group:"))
                .filter(name -> !name.isEmpty())
                .toList();
        // Were a list that came out empty let through, anyone could approve.
        if (names.isEmpty()) {
            throw new WaitException("approvers", "approvers names nobody", "write it like 'ana, group:finance'");
        }
        return names;
    }

    private static FlowName flow(String text) {
        return FlowName.parse(text)
                .orElseThrow(() ->
                        new WaitException("flow", "'%s' does not name a flow".formatted(text), FlowName.HOW_TO_WRITE));
    }

    private boolean isByDate() {
        String match = Objects.requireNonNullElse(option("match"), "interval");
        return switch (match.toLowerCase(Locale.ROOT)) {
            case "interval" -> false;
            case "date" -> true;
            default ->
                throw new WaitException("match", "match cannot be '%s'".formatted(match), "use interval or date");
        };
    }

    private Instant moment(String key, String text, String forms, Function<Duration, Instant> ofLength) {
        try {
            return DATE_LIKE.matcher(text).matches()
                    ? Dates.first(text, dates.zone())
                    : ofLength.apply(Durations.parse(text));
        } catch (TimingException e) {
            throw new WaitException(key, key + ": " + e.what(), "write " + forms);
        }
    }

    private Duration length(String key, Duration fallback) {
        String text = StringUtils.stripToNull(values.apply(key));
        try {
            return text == null ? fallback : Durations.parse(text);
        } catch (TimingException e) {
            throw new WaitException(key, key + ": " + e.what(), e.fix());
        }
    }

    private @Nullable String option(String key) {
        return own.contains(key) ? StringUtils.stripToNull(values.apply(key)) : null;
    }

    private String required(String key) {
        String value = StringUtils.stripToNull(values.apply(key));
        if (value == null) {
            throw new WaitException(key, "the wait's '%s' is empty".formatted(key), "give it a value");
        }
        return value;
    }
}
