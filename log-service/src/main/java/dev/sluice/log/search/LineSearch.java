package dev.sluice.log.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Finds the lines that hold a text, in any letter case, in one piece of a log after another. */
final class LineSearch {
    private static final int LONGEST_EXCERPT = 300;
    private static final int SHOWN_BEFORE = 100;
    private static final int MOST_BYTES_PER_CHAR = 3;

    /** @param start in bytes from the start of the piece */
    record Line(int start, String excerpt) {}

    /** @param used the next piece starts so many bytes after this one */
    record Found(List<Line> lines, int used) {}

    private final String wanted;

    LineSearch(String text) {
        this.wanted = text.toLowerCase(Locale.ROOT);
    }

    /** @param isLast whether the log ends with this piece. If not, the piece must be far longer than the text. */
    Found in(byte[] piece, boolean isLast, int most) {
        var lines = new ArrayList<Line>();
        int start = 0;
        while (start < piece.length && lines.size() < most) {
            int end = endOfLine(piece, start);
            boolean isCut = end == piece.length && !isLast;
            if (isCut && start > 0) {
                break;
            }
            String line = new String(piece, start, end - start, UTF_8);
            int at = line.toLowerCase(Locale.ROOT).indexOf(wanted);
            if (at >= 0) {
                lines.add(new Line(start, excerpt(line, at)));
            } else if (isCut) {
                // A line that is longer than a piece may have the text across the cut.
                return new Found(lines, end - wanted.length() * MOST_BYTES_PER_CHAR);
            }
            start = Math.min(end + 1, piece.length);
        }
        return new Found(lines, start);
    }

    private static int endOfLine(byte[] piece, int start) {
        int end = start;
        while (end < piece.length && piece[end] != '\n') {
            end++;
        }
        return end;
    }

    private static String excerpt(String line, int match) {
        int from = Math.max(0, Math.min(match - SHOWN_BEFORE, line.length() - LONGEST_EXCERPT));
        int to = Math.min(line.length(), from + LONGEST_EXCERPT);
        return line.substring(betweenCharacters(line, from), betweenCharacters(line, to))
                .stripTrailing();
    }

    private static int betweenCharacters(String line, int index) {
        return index < line.length() && Character.isLowSurrogate(line.charAt(index)) ? index + 1 : index;
    }
}
