package dev.sluice.jobs.sql;

import dev.sluice.connectors.sql.Condition;
import dev.sluice.connectors.sql.Database;
import dev.sluice.flow.properties.Settings;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import dev.sluice.jobs.type.WaitKind;
import java.io.IOException;

/** Waits until a query gives something other than nothing, null, zero or false. */
public final class SqlWait implements WaitKind {

    @Override
    public String name() {
        return "sql";
    }

    @Override
    public Launch check(JobContext job) throws IOException {
        Settings settings = job.properties().settings();
        Connection connection = job.connection(settings.require("connection"), Jdbc.KIND);
        Database database = Jdbc.database(connection);
        var statements = Bindings.of(settings.requireWritten("sql"), "sql", settings, database);
        return Jdbc.launch(job, connection, new Condition(database, statements));
    }
}
