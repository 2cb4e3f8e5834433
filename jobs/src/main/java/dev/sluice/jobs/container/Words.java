package dev.sluice.jobs.container;

import dev.sluice.flow.properties.Settings;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.type.JobException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits a line into words before its values are in it, so that a value is never more than a part of one word. */
final class Words {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\S)++");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");
    private static final Pattern INTERPRETER = Pattern.compile("(?:.*/)?(?:(?:ba|da|a|z|k)?sh|python[\\d.]*)");

    private Words() {}

    static List<String> options(Settings settings) {
        var options = new ArrayList<String>();
        for (Template word : wordsOf(settings, "options")) {
            if (word.startsWithValue() && word.fill().startsWith("-")) {
                throw new JobException(
                        "A value in 'options' begins with '-', so it would be read as an option",
                        "join it to its option, as in --label=${value}");
            }
            options.add(word.fill());
        }
        return options;
    }

    static List<String> command(Settings settings) {
        var command = new ArrayList<String>();
        boolean interpreted = false;
        String previous = "";
        for (Template word : wordsOf(settings, "command")) {
            if (interpreted && previous.matches("-[a-z]*c") && word.hasValues()) {
                throw new JobException(
                        "The script after '%s' has a reference, whose value would become code".formatted(previous),
                        "set env.NAME to the reference, and read the variable NAME in the script");
            }
            previous = word.fill();
            interpreted |= INTERPRETER.matcher(previous).matches();
            command.add(previous);
        }
        return command;
    }

    private static List<Template> wordsOf(Settings settings, String key) {
        return Template.of(settings, key).parts(WORD).stream()
                .map(word -> word.part(QUOTED.matcher(word.skeleton()).replaceAll("$1$2")))
                .toList();
    }
}
