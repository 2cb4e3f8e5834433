package dev.sluice.flow.timetable;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Dates, times and zones as people type them. Whatever is wrong with one is a {@link TimingException}. */
public final class Dates {

    private static final int FIRST_YEAR = 1970;
    private static final int LAST_YEAR = 2199;

    /** Later than any time that is accepted. */
    static final Instant END_OF_TIME = Instant.parse("2200-01-02T00:00:00Z");

    private static final String TIME =
            "(?:(?:T|\\s+)(?<hour>\\d{2}|\\d(?=:))(?::?(?<minute>\\d{2})(?::?(?<second>\\d{2})(?<fraction>\\.\\d{1,9})?)?)?"
                    + "\\s*(?<offset>Z|UTC|[+-]\\d{2}(?::?\\d{2})?)?)?";
    private static final Pattern SEPARATED =
            Pattern.compile("(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})" + TIME);
    private static final Pattern COMPACT = Pattern.compile("(?<year>\\d{4})(?<month>\\d{2})(?<day>\\d{2})" + TIME);
    private static final Pattern YEAR_NOT_FIRST = Pattern.compile("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b.*");
    private static final String EXAMPLES = "write it like 2019-06-02, 2019-06-02 12:00 or 2019-06-02T12:00:00+08:00";
    private static final DateTimeFormatter TO_THE_MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
    private static final DateTimeFormatter TO_THE_SECOND =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private Dates() {}

    /** The time that the text names; for a plain date, the start of that day. An offset in the text beats the zone. */
    public static Instant first(String text, ZoneId zone) {
        Matcher parts = parts(text);
        return parts.group("hour") == null ? day(parts).atStartOfDay(zone).toInstant() : time(parts, zone);
    }

    /** The time that the text names; for a plain date, the last moment of that day. */
    public static Instant last(String text, ZoneId zone) {
        Matcher parts = parts(text);
        return parts.group("hour") == null
                ? day(parts).plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1)
                : time(parts, zone);
    }

    /** A date with no time of day. */
    public static LocalDate day(String text) {
        Matcher parts = parts(text);
        if (parts.group("hour") != null) {
            throw new TimingException(quoted(text) + " has a time of day", "give only the date, like 2019-06-02");
        }
        return day(parts);
    }

    /** A region such as {@code Asia/Shanghai}, in any letter case, or {@code UTC}, or an offset. */
    public static ZoneId zone(String text) {
        String name = text.strip();
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            String wanted = name.replace(' ', '_');
            return zonesEndingIn(wanted)
                    .filter(wanted::equalsIgnoreCase)
                    .findFirst()
                    .map(ZoneId::of)
                    .orElseThrow(() -> new TimingException(
                            "there is no time zone named " + quoted(text),
                            zonesEndingIn("/" + wanted)
                                    .findFirst()
                                    .map("change it to '%s'"::formatted)
                                    .orElse("use a name like Asia/Shanghai, America/New_York or UTC")));
        }
    }

    /** For messages: {@code 2019-06-02 12:00}, with seconds only if there are any. */
    public static String inWords(Instant time, ZoneId zone) {
        LocalDateTime wall = LocalDateTime.ofInstant(time, zone);
        return (wall.getSecond() == 0 ? TO_THE_MINUTE : TO_THE_SECOND).format(wall);
    }

    /** A time that the clocks skip comes that much later; one that they repeat counts the second time. */
    public static Instant onTheClock(LocalDateTime wall, ZoneId zone) {
        return wall.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }

    static String quoted(String text) {
        return "'" + StringUtils.abbreviate(text.strip(), 80).replaceAll("[\\p{Cc}\\p{Cs}]", "?") + "'";
    }

    private static Stream<String> zonesEndingIn(String end) {
        String lowerCase = end.toLowerCase(Locale.ROOT);
        return ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.toLowerCase(Locale.ROOT).endsWith(lowerCase))
                .sorted();
    }

    private static Matcher parts(String text) {
        String tidy = text.strip().toUpperCase(Locale.ROOT);
        Matcher parts = SEPARATED.matcher(tidy);
        if (parts.matches() || parts.usePattern(COMPACT).matches()) {
            return parts;
        }
        throw new TimingException(
                quoted(text)
                        + (YEAR_NOT_FIRST.matcher(tidy).matches()
                                ? " does not begin with a four-digit year, so day and month could be confused"
                                : " is not a date"),
                EXAMPLES);
    }

    private static LocalDate day(Matcher parts) {
        int year = number(parts, "year");
        if (year < FIRST_YEAR || year > LAST_YEAR) {
            throw new TimingException(
                    "%s is not in the years %s to %s".formatted(quoted(parts.group()), FIRST_YEAR, LAST_YEAR),
                    EXAMPLES);
        }
        try {
            return LocalDate.of(year, number(parts, "month"), number(parts, "day"));
        } catch (DateTimeException e) {
            throw new TimingException(
                    "there is no such day as " + quoted(parts.group()), "give year, month and day, in that order");
        }
    }

    private static Instant time(Matcher parts, ZoneId zone) {
        try {
            LocalDateTime wall = day(parts)
                    .atTime(LocalTime.of(number(parts, "hour"), number(parts, "minute"), number(parts, "second")));
            String offset = parts.group("offset");
            String fraction = parts.group("fraction");
            Instant time = offset == null
                    ? onTheClock(wall, zone)
                    : wall.toInstant(offset.equals("UTC") ? ZoneOffset.UTC : ZoneOffset.of(offset));
            return fraction == null ? time : time.plusMillis(Long.parseLong((fraction + "00").substring(1, 4)));
        } catch (DateTimeException e) {
            throw new TimingException(
                    "there is no such time as " + quoted(parts.group()),
                    "give a time from 00:00 to 23:59:59, and an offset of at most 18 hours");
        }
    }

    private static int number(Matcher parts, String name) {
        String digits = parts.group(name);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
