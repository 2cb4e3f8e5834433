package dev.sluice.jobs.shell;

import dev.sluice.flow.properties.Reference;
import dev.sluice.flow.properties.Settings;
import dev.sluice.flow.template.BashScript;
import dev.sluice.flow.template.Spot;
import dev.sluice.flow.template.Spot.Place;
import dev.sluice.jobs.type.JobException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A bash script in which each of Sluice's references has become a variable. No value is in its text.
 *
 * @param assignments bash that sets those variables, to be run first
 */
public record BoundScript(String text, String assignments) {

    /** Linux starts no program that has a variable of 128 KiB, and a character takes up to three bytes. */
    private static final int LONGEST_EXPORTED = 32 * 1024;

    private static final Pattern WHOLE_NUMBER = Pattern.compile("[-+]?\\d{1,19}");
    private static final Pattern COMMAND = Pattern.compile("\\$[({]|`");

    public static BoundScript of(Settings settings, String key) {
        String written = settings.requireWritten(key).replace("\r\n", "\n");
        var script =
                BashScript.read(written, reference -> settings.knows(reference) || BashScript.cannotRead(reference));
        var binder = new Binder(settings, key, script);
        String text = Spot.fill(written, script.spots(), binder::bind);
        return new BoundScript(text, binder.assignments.toString());
    }

    /** Bash that exports the variable. */
    public static String export(String name, String value) {
        return "export " + quote(name + "=" + value) + "\n";
    }

    /** The text as one word of bash. */
    public static String quote(String word) {
        if (word.indexOf('\0') >= 0) {
            throw new JobException("A value holds a NUL character, which bash cannot hold", "remove it");
        }
        return "'" + word.replace("'", "'\\''") + "'";
    }

    private static final class Binder {
        final StringBuilder assignments = new StringBuilder();
        private final Settings settings;
        private final String key;
        private final boolean calculates;
        private final Set<String> ownVariables;
        private final Map<String, String> variables = new HashMap<>();

        Binder(Settings settings, String key, BashScript script) {
            this.settings = settings;
            this.key = key;
            this.calculates = script.calculates();
            this.ownVariables = script.spots().isEmpty() ? Set.of() : script.ownVariables();
        }

        String bind(Spot spot) {
            Reference reference = spot.reference();
            if (spot.place() == Place.LITERAL) {
                if (settings.knows(reference)) {
                    throw BashScript.notExpanded(reference);
                }
                return reference.text();
            }
            String value = settings.substitute(key, reference.text());
            check(spot, value);
            String name = variables.computeIfAbsent(reference.text(), text -> assign(reference, value));
            // The second form is one word, never split or globbed, both in double quotes and outside them.
            return spot.place() == Place.NUMBER ? "${" + name + "}" : "${%s+\"$%s\"}".formatted(name, name);
        }

        /** A variable that the script sets too, as in <code>for item in</code>, only starts with Sluice's value. */
        private boolean isOwn(Reference reference) {
            return reference.isPlain() && ownVariables.contains(reference.key());
        }

        private String assign(Reference reference, String value) {
            boolean own = isOwn(reference);
            String name = own ? reference.key() : "SLUICE_VALUE_" + (variables.size() + 1);
            // Exported, so that a function that the script exports has it too.
            boolean exported = !own && value.length() <= LONGEST_EXPORTED;
            assignments.append(exported ? export(name, value) : name + "=" + quote(value) + "\n");
            return name;
        }

        private void check(Spot spot, String value) {
            if (spot.place() == Place.NUMBER
                    && !isOwn(spot.reference())
                    && !WHOLE_NUMBER.matcher(value).matches()) {
                throw new JobException(
                        "The script does arithmetic with %s, which is not a whole number".formatted(spot.reference()),
                        "give it one; bash has no fractions, and would evaluate other text as an expression");
            }
            int subscript = calculates ? value.indexOf('[') : -1;
            if (subscript > 0 && COMMAND.matcher(value).find(subscript)) {
                throw new JobException(
                        "%s has a command after a '[', which bash would run if the value reached the script's arithmetic"
                                .formatted(spot.reference()),
                        "correct the value, or use it in a job that does no arithmetic");
            }
        }
    }
}
