package dev.sluice.cli.terminal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** A question with a space before it, or nothing if no known name is near. */
    public static String suggest(String typed, Stream<String> known) {
        String word = typed.toLowerCase(Locale.ROOT);
        var distance = LevenshteinDistance.getDefaultInstance();
        return known.filter(name -> name.length() > 2)
                .filter(name -> distance.apply(word, name.toLowerCase(Locale.ROOT)) <= 2
                        || name.startsWith(word)
                        || name.endsWith(":" + typed))
                .min(Comparator.comparing(name -> distance.apply(word, name) - (isShuffled(word, name) ? 1.5 : 0)))
                .map(" Did you mean '%s'?"::formatted)
                .orElse("");
    }

    /** Two letters that have changed places are the likeliest slip, though they count as two edits. */
    private static boolean isShuffled(String word, String name) {
        return Arrays.equals(
                word.chars().sorted().toArray(), name.chars().sorted().toArray());
    }
}
