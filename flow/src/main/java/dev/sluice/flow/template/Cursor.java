package dev.sluice.flow.template;

import dev.sluice.flow.properties.Reference;
import dev.sluice.flow.template.Spot.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in a script that is read from left to right, and the spots that it has passed. */
final class Cursor {
    final String text;
    final List<Spot> spots = new ArrayList<>();
    int at;

    private final Predicate<Reference> isSluices;

    Cursor(String text, Predicate<Reference> isSluices) {
        this.text = text;
        this.isSluices = isSluices;
    }

    boolean hasMore() {
        return at < text.length();
    }

    char next() {
        return text.charAt(at);
    }

    /** The character just passed; a line end at the start. */
    char previous() {
        return at == 0 ? '\n' : text.charAt(at - 1);
    }

    boolean sees(String expected) {
        return text.startsWith(expected, at);
    }

    boolean sees(Pattern pattern) {
        return ahead(pattern).lookingAt();
    }

    boolean take(String expected) {
        boolean seen = sees(expected);
        at += seen ? expected.length() : 0;
        return seen;
    }

    @Nullable
    MatchResult take(Pattern pattern) {
        Matcher match = ahead(pattern);
        if (!match.lookingAt()) {
            return null;
        }
        at = match.end();
        return match;
    }

    /** Passes a backslash and what it escapes. */
    boolean takeEscape() {
        boolean seen = sees("\\");
        at = seen ? Math.min(at + 2, text.length()) : at;
        return seen;
    }

    boolean takeReference(Place place) {
        Reference reference = Reference.at(text, at);
        if (reference == null || !isSluices.test(reference)) {
            return false;
        }
        spots.add(new Spot(reference, place));
        at = reference.end();
        return true;
    }

    /** Passes the rest of a quoted text, and its end. */
    void takeQuoted(String end, boolean backslashEscapes, Place place) {
        while (hasMore() && !take(end)) {
            if (!(backslashEscapes && takeEscape()) && !takeReference(place)) {
                at++;
            }
        }
    }

    int lineEnd() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    private Matcher ahead(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length());
    }
}
