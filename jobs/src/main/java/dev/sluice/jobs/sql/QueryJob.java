package dev.sluice.jobs.sql;

import dev.sluice.connectors.sql.Database;
import dev.sluice.connectors.sql.Query;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.secret.ConnectionTasks;
import dev.sluice.flow.template.Spot;
import dev.sluice.flow.template.SqlScript;
import dev.sluice.jobs.child.ChildJob;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A person's ad-hoc query. It is one statement, so that it cannot end the read-only transaction and go on. */
public final class QueryJob implements ChildJob {
    private static final List<String> READING =
            List.of("select", "with", "values", "table", "show", "describe", "desc", "explain");

    @Override
    public String name() {
        return ConnectionTasks.QUERY;
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        JobProperties request = job.properties();
        Connection connection = job.connection(request.require("connection"), Jdbc.KIND);
        Database database = Jdbc.database(connection);
        var query = new Query(
                database,
                onlyStatement(SqlScript.read(request.require("sql"), Jdbc.dialect(database), true, any -> false)),
                Integer.parseInt(request.require("maxRows")),
                Integer.parseInt(request.require("timeoutSeconds")));
        return Jdbc.launch(job, connection, query);
    }

    private static String onlyStatement(List<SqlScript.Statement> statements) {
        if (statements.size() != 1) {
            throw new JobException("A query is one statement, and this has " + statements.size(), "send one at a time");
        }
        SqlScript.Statement statement = statements.get(0);
        if (!READING.contains(statement.keyword().toLowerCase(Locale.ROOT))) {
            throw new JobException(
                    "A query can only read", "begin it with one of " + String.join(", ", READING) + ", or use a job");
        }
        // It has no values, so what looks like one goes back to how it was written.
        return Spot.fill(
                statement.text(),
                statement.spots(),
                spot -> ":" + spot.reference().key());
    }
}
