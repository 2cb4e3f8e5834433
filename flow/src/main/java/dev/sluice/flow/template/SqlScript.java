package dev.sluice.flow.template;

import dev.sluice.flow.properties.PropertyException;
import dev.sluice.flow.properties.Reference;
import dev.sluice.flow.template.Spot.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits SQL into statements, and finds each {@code :name} and <code>${name}</code> in them. */
public final class SqlScript {
    private static final Pattern NAMED = Pattern.compile(":([A-Za-z_]\\w*+(?:\\.\\w++)*+)");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_](?:[\\p{L}\\p{N}_]|\\$(?!\\{))*+");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$");

    /** The ways of quoting and commenting differ. */
    public enum Dialect {
        POSTGRESQL,
        MYSQL,
        STANDARD
    }

    /**
     * @param spots a {@code :name} is given as <code>${name}</code>, and stands so in the text
     * @param keyword its first word
     */
    public record Statement(String text, List<Spot> spots, String keyword) {}

    private final Cursor cursor;
    private final Dialect dialect;
    private final List<Statement> statements = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final List<Spot> spots = new ArrayList<>();
    private String keyword = "";
    private boolean hasCode;

    private SqlScript(Cursor cursor, Dialect dialect) {
        this.cursor = cursor;
        this.dialect = dialect;
    }

    /** @param split whether a semicolon ends a statement */
    public static List<Statement> read(String sql, Dialect dialect, boolean split, Predicate<Reference> isSluices) {
        var script = new SqlScript(new Cursor(sql, isSluices), dialect);
        while (script.cursor.hasMore()) {
            if (split && script.cursor.take(";")) {
                script.endStatement();
            } else {
                script.copyToken();
            }
        }
        script.endStatement();
        return script.statements;
    }

    /** For a reference in a {@link Place#LITERAL} place. */
    public static PropertyException notExpanded(Reference reference) {
        return new PropertyException(
                "%s is inside a $$ block, where no value can be bound".formatted(reference),
                "pass it as an argument, or store it first with set_config('job.value', %s, true)"
                        .formatted(reference));
    }

    private void copyToken() {
        int start = cursor.at;
        MatchResult named = cursor.sees(":") && !isAfterOperand() ? cursor.take(NAMED) : null;
        if (named != null) {
            var reference = new Reference("${" + named.group(1) + "}", text.length(), named.group(1));
            spots.add(new Spot(reference, Place.VALUE));
            text.append(reference.text());
            return;
        }
        if (!skipComment()) {
            hasCode |= !Character.isWhitespace(cursor.next());
            skipCode();
        }
        for (Spot spot : cursor.spots) {
            Reference found = spot.reference();
            int moved = text.length() + found.start() - start;
            spots.add(new Spot(new Reference(found.text(), moved, found.key()), spot.place()));
        }
        cursor.spots.clear();
        text.append(cursor.text, start, cursor.at);
        // To PostgreSQL's driver a single one, as in jsonb's operators, is a placeholder.
        if (dialect == Dialect.POSTGRESQL && cursor.text.charAt(start) == '?') {
            text.append('?');
        }
    }

    /** As in the cast {@code a::int}, the slice {@code a[1:n]} and the label {@code done:loop}. */
    private boolean isAfterOperand() {
        return Character.isLetterOrDigit(cursor.previous()) || "_:]\"".indexOf(cursor.previous()) >= 0;
    }

    private boolean skipComment() {
        boolean mysql = dialect == Dialect.MYSQL;
        boolean dashes = cursor.sees("--")
                && (!mysql || cursor.at + 2 == cursor.text.length() || cursor.text.charAt(cursor.at + 2) <= ' ');
        if (dashes || (mysql && cursor.sees("#"))) {
            while (cursor.hasMore() && cursor.next() != '\n' && (mysql || cursor.next() != '\r')) {
                cursor.at++;
            }
            return true;
        }
        // MySQL runs what is in a comment that starts so.
        hasCode |= mysql && (cursor.sees("/*!") || cursor.sees("/*M!"));
        if (!cursor.take("/*")) {
            return false;
        }
        int depth = 1;
        while (depth > 0 && cursor.hasMore()) {
            if (cursor.take("*/")) {
                depth--;
            } else if (dialect == Dialect.POSTGRESQL && cursor.take("/*")) {
                depth++;
            } else {
                cursor.at++;
            }
        }
        return true;
    }

    private void skipCode() {
        char first = cursor.next();
        if (dialect == Dialect.POSTGRESQL && (cursor.take("E'") || cursor.take("e'"))) {
            do {
                cursor.takeQuoted("'", true, Place.QUOTED);
            } while (cursor.take("'"));
        } else if (first == '\'' || first == '"' || (first == '`' && dialect != Dialect.POSTGRESQL)) {
            cursor.at++;
            cursor.takeQuoted(String.valueOf(first), dialect == Dialect.MYSQL && first != '`', Place.QUOTED);
        } else if (!cursor.takeReference(Place.VALUE) && !skipDollarQuoted() && !skipWord()) {
            cursor.at++;
        }
    }

    private boolean skipDollarQuoted() {
        MatchResult tag = dialect != Dialect.MYSQL && cursor.sees("$") ? cursor.take(DOLLAR_QUOTE) : null;
        if (tag != null) {
            cursor.takeQuoted(tag.group(), false, Place.LITERAL);
        }
        return tag != null;
    }

    private boolean skipWord() {
        MatchResult word = cursor.take(WORD);
        if (word != null && keyword.isEmpty()) {
            keyword = word.group();
        }
        return word != null;
    }

    private void endStatement() {
        if (hasCode || !spots.isEmpty()) {
            statements.add(new Statement(text.toString(), List.copyOf(spots), keyword));
        }
        text.setLength(0);
        spots.clear();
        keyword = "";
        hasCode = false;
    }
}
