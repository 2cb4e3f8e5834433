package dev.sluice.cli.terminal;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How people are shown a value. */
public final class Cells {
    private Cells() {}

    /** Empty for null. A time is in this machine's zone. */
    public static String of(@Nullable Object value) {
        if (value instanceof Instant time) {
            LocalDateTime local = LocalDateTime.ofInstant(time, ZoneId.systemDefault());
            return local.toLocalDate() + " " + local.toLocalTime().truncatedTo(ChronoUnit.SECONDS)
                    + (local.getSecond() == 0 ? ":00" : "");
        }
        if (value instanceof Duration span) {
            return inWords(span);
        }
        if (value instanceof Boolean flag) {
            return flag ? "yes" : "no";
        }
        if (value instanceof Map<?, ?> map) {
            return of(map.entrySet());
        }
        if (value instanceof Collection<?> values) {
            var list = new StringJoiner(", ");
            for (Object each : values) {
                list.add(of(each));
            }
            return list.toString();
        }
        return value == null ? "" : Text.line(value.toString());
    }

    /** As {@link #of}, with a status in its colour. */
    public static String painted(@Nullable Object value, Terminal terminal) {
        return terminal.paint(value instanceof Enum<?> status ? colourOf(status) : "", of(value));
    }

    /** Until now if it has not ended, and null if it has not begun. */
    public static @Nullable Duration took(@Nullable Instant start, @Nullable Instant end) {
        return start == null ? null : Duration.between(start, end == null ? Instant.now() : end);
    }

    public static String colourOf(Enum<?> status) {
        return switch (status.name()) {
            case "SUCCEEDED", "ACTIVE", "RAN" -> "32";
            case "FAILED", "FAILED_FINISHING", "KILLED", "BROKEN", "LOST" -> "31";
            case "RUNNING" -> "34";
            case "PAUSED", "KILLING", "CANCELLED", "SKIPPED", "SUSPENDED", "DRAINING", "MISSED" -> "33";
            default -> "";
        };
    }

    private static String inWords(Duration span) {
        long tenths = Math.max(0, span.toMillis()) / 100;
        if (tenths < 600) {
            return tenths / 10 + "." + tenths % 10 + "s";
        }
        return span.toHours() == 0
                ? span.toMinutes() + "m" + span.toSecondsPart() + "s"
                : span.toHours() + "h" + span.toMinutesPart() + "m";
    }
}
