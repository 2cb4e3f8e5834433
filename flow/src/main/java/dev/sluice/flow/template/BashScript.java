package dev.sluice.flow.template;

import dev.sluice.flow.properties.PropertyException;
import dev.sluice.flow.properties.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What there is to know about a bash script before values are handed to it.
 *
 * @param calculates whether bash may evaluate a variable's value as arithmetic somewhere in it. Such a value can run a
 *     command, as {@code a[$(command)]} does.
 */
public record BashScript(String text, List<Spot> spots, boolean calculates) {

    private static final Pattern ASSIGNMENT = Pattern.compile("(?<![^\\s;&|(])(\\w++)\\+?=");
    private static final Pattern NAMING_COMMAND = Pattern.compile(
            "\\b(?:(?:for|select)[ \\t]++(\\w++)|(?:read|mapfile|readarray|getopts|printf +-v)\\b" + "([^\\n;|&<]*+))");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    public static BashScript read(String text, Predicate<Reference> isSluices) {
        return new BashReader(new Cursor(text, isSluices)).read();
    }

    /** No variable of bash has a dot in its name, so such a reference is a slip if Sluice does not know it either. */
    public static boolean cannotRead(Reference reference) {
        return reference.key().contains(".") && !reference.isOutput();
    }

    /** For a reference in a {@link Spot.Place#LITERAL} place. */
    public static PropertyException notExpanded(Reference reference) {
        return new PropertyException(
                "%s is in single quotes or a quoted here-document, where bash expands nothing".formatted(reference),
                "put it in double quotes, as in 'before '\"%s\"' after'; for the text itself, write \"\\%s\""
                        .formatted(reference, reference));
    }

    /** The variables that the script seems to set itself. There may be too many. */
    public Set<String> ownVariables() {
        var names = new HashSet<String>();
        ASSIGNMENT.matcher(text).results().forEach(match -> names.add(match.group(1)));
        NAMING_COMMAND
                .matcher(text)
                .results()
                .forEach(match -> names.addAll(
                        List.of(match.group(match.group(1) == null ? 2 : 1).split("\\s+", -1))));
        names.removeIf(NAME.asMatchPredicate().negate());
        return names;
    }
}
