package dev.sluice.flow.template;

import dev.sluice.flow.properties.PropertyException;
import dev.sluice.flow.properties.Reference;
import dev.sluice.flow.template.Spot.Place;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the references in Python source. One stands for a {@code str}, so it cannot be inside a string. */
public final class PythonCode {
    private static final Pattern QUOTE = Pattern.compile("'''|\"\"\"|'|\"");

    private PythonCode() {}

    public static List<Spot> spotsIn(String code, Predicate<Reference> isSluices) {
        var cursor = new Cursor(code, isSluices);
        while (cursor.hasMore()) {
            MatchResult quote = cursor.take(QUOTE);
            if (quote != null) {
                cursor.takeQuoted(quote.group(), true, Place.LITERAL);
            } else if (cursor.sees("#")) {
                cursor.at = cursor.lineEnd();
            } else if (!cursor.takeReference(Place.VALUE)) {
                cursor.at++;
            }
        }
        return cursor.spots;
    }

    /** For a reference in a {@link Place#LITERAL} place. */
    public static PropertyException notExpanded(Reference reference) {
        return new PropertyException(
                "%s is inside a Python string, where it would stay as written".formatted(reference),
                "take it out of the quotes, since it is a str already: \"before \" + %s".formatted(reference));
    }
}
