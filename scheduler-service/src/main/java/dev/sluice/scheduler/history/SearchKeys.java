package dev.sluice.scheduler.history;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What a search asks of the index {@code run_by_keys}. The SQL function {@code search_keys} gives a run the same keys. */
final class SearchKeys {
    enum Kind {
        PROJECT('p'),
        FLOW('f'),
        SUBMITTER('u'),
        ORIGIN('o'),
        SCHEDULE('c'),
        BACKFILL('b'),
        STATUS('s'),
        TEXT('t');

        private final char letter;

        Kind(char letter) {
            this.letter = letter;
        }
    }

    private static final int LONGEST = 100;
    private static final int LETTERS = 3;

    private final List<String> terms = new ArrayList<>();

    void needOneOf(Kind kind, Collection<?> values) {
        terms.add(values.stream()
                .map(value -> key(kind, String.valueOf(value), 0, LONGEST))
                .collect(joining(" | ", "(", ")")));
    }

    /** @param text in lower case, as the database sees that */
    void needText(String text) {
        int length = text.codePointCount(0, text.length());
        if (length < LETTERS) {
            terms.add(key(Kind.TEXT, text, 0, LETTERS) + ":*");
        }
        for (int first = 0; first + LETTERS <= Math.min(length, LONGEST); first++) {
            terms.add(key(Kind.TEXT, text, first, LETTERS));
        }
    }

    int count() {
        return terms.size();
    }

    /** A {@code tsquery}, once SQL's {@code format} has put the stretch in. */
    String template() {
        return String.join(" & ", terms);
    }

    private static String key(Kind kind, String value, int first, int length) {
        String part = value.codePoints()
                .skip(first)
                .limit(length)
                .mapToObj(Character::toString)
                .collect(joining());
        return "'%1$s" + kind.letter
                + part.replace("\\", "\\\\").replace("'", "''").replace("%", "%%") + "'";
    }
}
