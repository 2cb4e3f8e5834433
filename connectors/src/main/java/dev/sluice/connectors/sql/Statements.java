package dev.sluice.connectors.sql;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import dev.sluice.connectors.sql.Session.Mode;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * An {@code sql} job.
 *
 * @param lists whether each column of the last result becomes a list, and not only its first row an output
 */
public record Statements(Database database, List<BoundSql> statements, boolean autocommit, boolean lists)
        implements Call {

    @Override
    public List<String> libraries() {
        return database.libraries();
    }

    @Override
    public String make() throws SQLException {
        var table = new Table(lists ? Integer.MAX_VALUE : 1);
        try (var session = new Session(database, autocommit ? Mode.AUTOCOMMIT : Mode.TRANSACTION)) {
            long rowCount = 0;
            for (int i = 0; i < statements.size(); i++) {
                rowCount = run(i, session, table);
            }
            // Before the commit, so that a job which fails has changed nothing.
            String outputs = outputs(table, rowCount);
            try {
                session.commit();
            } catch (SQLException e) {
                throw new CallException("The commit failed: " + e.getMessage());
            }
            return outputs;
        }
    }

    private long run(int index, Session session, Table table) {
        String which = "Statement %d of %d".formatted(index + 1, statements.size());
        System.out.println(which + ": " + statements.get(index).text().strip());
        try {
            long rows = session.run(statements.get(index), table);
            System.out.println(rows + (rows == 1 ? " row" : " rows"));
            return rows;
        } catch (SQLException e) {
            throw new CallException(which + " failed: " + e.getMessage());
        }
    }

    private String outputs(Table table, long rowCount) {
        Map<String, Object> values = lists ? table.columns() : table.firstRow();
        values.putIfAbsent("rowCount", rowCount);
        String json = Json.of(values);
        if (Json.size(json) > Json.MOST_OUTPUT_BYTES || (lists && table.rows.size() < table.count())) {
            throw new CallException("The result is more than the limit of %d bytes for outputs. Fix: select less."
                    .formatted(Json.MOST_OUTPUT_BYTES));
        }
        if (!lists && table.count() > 1) {
            System.out.println("The outputs are the first row; 'outputs: lists' gives all " + table.count() + ".");
        }
        return json;
    }
}
