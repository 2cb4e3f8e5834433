package dev.sluice.jobs.sql;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.sql.Database;
import dev.sluice.connectors.sql.DatabaseLogin;
import dev.sluice.flow.template.SqlScript.Dialect;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.ConnectionKind;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;

/** The kind of connection for a database. */
public final class Jdbc implements ConnectionKind {
    static final String KIND = "jdbc";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Launch test(JobContext job, Connection connection) throws IOException {
        return launch(job, connection, new DatabaseLogin(database(connection)));
    }

    static Database database(Connection connection) {
        var properties = new HashMap<>(connection.withPrefix("property."));
        for (String key : List.of("user", "password")) {
            if (!connection.get(key, "").isEmpty()) {
                properties.put(key, connection.get(key, ""));
            }
        }
        return new Database(
                connection.name(),
                connection.require("url").strip(),
                properties,
                !driverJars(connection).isEmpty());
    }

    static Dialect dialect(Database database) {
        if (database.isPostgres()) {
            return Dialect.POSTGRESQL;
        }
        return database.isMysql() ? Dialect.MYSQL : Dialect.STANDARD;
    }

    static Launch launch(JobContext job, Connection connection, Call call) throws IOException {
        return ChildJvm.launch(job, call, driverJars(connection));
    }

    private static List<String> driverJars(Connection connection) {
        return Template.literal(connection.get("driver", "")).items().stream()
                .map(Template::fill)
                .toList();
    }
}
