package dev.sluice.cli.terminal;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes anybody's text fit for a screen. */
public final class Text {
    /** The first and last code point of each range that takes two columns: CJK scripts, full-width forms and emoji. */
    private static final int[][] WIDE = {
        {0x1100, 0x115F}, {0x2705, 0x2705}, {0x274C, 0x274C}, {0x2E80, 0x303E}, {0x3041, 0xA4CF}, {0xA960, 0xA97F},
        {0xAC00, 0xD7A3}, {0xF900, 0xFAFF}, {0xFE10, 0xFE19}, {0xFE30, 0xFE6F}, {0xFF01, 0xFF60}, {0xFFE0, 0xFFE6},
        {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F7E0, 0x1F7EB}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}
    };

    private Text() {}

    /** On one line, with each control character written out as an escape. */
    public static String line(String text) {
        return escape(text.replace("\r\n", " ").replace('\n', ' ').replace('\t', ' '));
    }

    /** Keeps lines and tabs. Colour codes, which many programs write to their logs, are dropped. */
    public static String block(String text) {
        return escape(text.replaceAll("\\x1b\\[[0-9;]*[mK]|\\r(?=\\n|\\z)", "").replace('\r', '\n'));
    }

    /** Whether a terminal would obey it, or reorder the line for it, rather than show it. */
    public static boolean isControl(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }

    /** How many columns of a terminal it takes. */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            width += width(text.codePointAt(i));
        }
        return width;
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** As it has to be typed in a shell. */
    public static String argument(String text) {
        return text.matches("[\\p{L}\\p{N}_./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** A list as people type it: spaces around a name mean nothing, and an empty one is none. */
    public static @Nullable List<String> names(@Nullable List<String> typed) {
        return typed == null
                ? null
                : typed.stream()
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList();
    }

    public static String size(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int unit = Math.min(3, (63 - Long.numberOfLeadingZeros(bytes)) / 10);
        return String.format(Locale.ROOT, "%.1f %siB", (double) bytes / (1L << (10 * unit)), " KMG".charAt(unit));
    }

    private static int width(int c) {
        if (c < 0x300) {
            return 1;
        }
        int type = Character.getType(c);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        for (int[] range : WIDE) {
            if (c >= range[0] && c <= range[1]) {
                return 2;
            }
        }
        return 1;
    }

    private static String escape(String text) {
        var safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isControl(c) && c != '\n' && c != '\t') {
                safe.append(String.format("\\u%04x", (int) c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }
}
