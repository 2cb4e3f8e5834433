package dev.sluice.jobs.sql;

import dev.sluice.connectors.sql.BoundSql;
import dev.sluice.connectors.sql.Database;
import dev.sluice.flow.properties.Reference;
import dev.sluice.flow.properties.Settings;
import dev.sluice.flow.template.Spot;
import dev.sluice.flow.template.SqlScript;
import dev.sluice.jobs.type.JobException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a job's SQL into statements whose values are bound. */
final class Bindings {
    /** It can neither end the quotes that it is in, nor be a phrase if they hold SQL again. */
    private static final Pattern PLAIN_WORD = Pattern.compile("(?!.*--)[\\p{L}\\p{N}_.:/+-]*+");

    private Bindings() {}

    /** @param key where the text comes from, for messages */
    static List<BoundSql> of(String sql, String key, Settings settings, Database database) {
        boolean split = settings.flag("split", true);
        List<BoundSql> statements = SqlScript.read(sql, Jdbc.dialect(database), split, reference -> true).stream()
                .map(statement -> bind(statement, key, settings))
                .toList();
        if (statements.isEmpty()) {
            throw new JobException("'%s' has no statement".formatted(key), "write one, or use the type noop");
        }
        return statements;
    }

    private static BoundSql bind(SqlScript.Statement statement, String key, Settings settings) {
        var values = new ArrayList<String>();
        String text = Spot.fill(statement.text(), statement.spots(), spot -> {
            Reference reference = spot.reference();
            if (spot.place() == Spot.Place.LITERAL && settings.knows(reference)) {
                throw SqlScript.notExpanded(reference);
            } else if (spot.place() == Spot.Place.LITERAL) {
                return reference.text();
            }
            String value = settings.substitute(key, reference.text());
            if (spot.place() == Spot.Place.QUOTED) {
                return settings.knows(reference) ? plainWord(value, reference) : value;
            } else if (!settings.knows(reference)) {
                throw new JobException(
                        "%s in '%s' is not a value of this job".formatted(reference, key),
                        "define it, or make the job that outputs it an ancestor; in a file, give it a key of the job");
            }
            values.add(value);
            // The space keeps it apart from an operator that begins with a question mark.
            return statement.text().startsWith("?", reference.end()) ? "? " : "?";
        });
        return new BoundSql(text, values);
    }

    private static String plainWord(String value, Reference reference) {
        if (!PLAIN_WORD.matcher(value).matches()) {
            throw new JobException(
                    "%s is inside quotes, where a value may have only letters, digits and _ . : / + -"
                            .formatted(reference),
                    "take it out of the quotes, so that it is bound");
        }
        return value;
    }
}
