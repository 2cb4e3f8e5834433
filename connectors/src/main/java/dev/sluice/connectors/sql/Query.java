package dev.sluice.connectors.sql;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A person's read-only query. The output {@code table} is a JSON list of the column names, their types and then each
 * row; {@code truncated} says whether there were more.
 */
public record Query(Database database, String sql, int mostRows, int mostSeconds) implements Call {
    private static final int ROOM_FOR_THE_REST = 100;

    @Override
    public List<String> libraries() {
        return database.libraries();
    }

    @Override
    public String make() throws SQLException {
        var table = new Table(mostRows);
        try (var session = new Session(database, Session.Mode.READ_ONLY)) {
            session.limit(mostRows + 1, mostSeconds);
            long start = System.nanoTime();
            try {
                session.run(new BoundSql(sql, List.of()), table);
            } catch (SQLException e) {
                boolean late = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) >= mostSeconds;
                throw new CallException(
                        late
                                ? "The query was stopped at its limit of %d s.".formatted(mostSeconds)
                                : String.valueOf(e.getMessage()));
            }
            return outputs(table, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
    }

    private static String outputs(Table table, long millis) {
        var json = new StringBuilder("[" + Json.of(table.names) + "," + Json.of(table.types));
        int room = Json.MOST_OUTPUT_BYTES - ROOM_FOR_THE_REST - Json.size(Json.of(json));
        int shown = 0;
        for (; shown < table.rows.size(); shown++) {
            String row = Json.of(table.rows.get(shown));
            room -= Json.size(Json.of(row));
            if (room < 0) {
                break;
            }
            json.append(',').append(row);
        }
        return Json.of(Map.of("table", json.append(']'), "truncated", shown < table.count(), "millis", millis));
    }
}
