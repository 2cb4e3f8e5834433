package dev.sluice.connectors.sql;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** The check of an {@code sql} wait, which is met when the first value of the result is true in a wide sense. */
public record Condition(Database database, List<BoundSql> statements) implements Call {
    private static final Pattern FALSE = Pattern.compile("(?i)|false|0+(\\.0*)?");

    @Override
    public List<String> libraries() {
        return database.libraries();
    }

    @Override
    public String make() {
        var table = new Table(1);
        try (var session = new Session(database, Session.Mode.READ_ONLY)) {
            for (BoundSql statement : statements) {
                session.run(statement, table);
            }
        } catch (SQLException e) {
            throw new CallException("The query failed: " + e.getMessage());
        }
        if (table.rows.isEmpty()) {
            throw new CallException("The query gives no rows.");
        }
        String first = table.rows.get(0).get(0);
        if (first == null || FALSE.matcher(first.strip()).matches()) {
            throw new CallException("The query gives %s.".formatted(first == null ? "null" : "'" + first + "'"));
        }
        return Json.of(table.firstRow());
    }
}
