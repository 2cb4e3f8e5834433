package dev.sluice.connectors.sql;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.Json;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;

/** The test of a {@code jdbc} connection. */
public record DatabaseLogin(Database database) implements Call {

    @Override
    public List<String> libraries() {
        return database.libraries();
    }

    @Override
    public String make() throws SQLException {
        try (Connection connection = database.connect()) {
            DatabaseMetaData about = connection.getMetaData();
            return Json.message(
                    "Connected to %s %s.".formatted(about.getDatabaseProductName(), about.getDatabaseProductVersion()));
        }
    }
}
