package dev.sluice.jobs.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.sql.BoundSql;
import dev.sluice.connectors.sql.Database;
import dev.sluice.connectors.sql.Statements;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.Settings;
import dev.sluice.jobs.child.ChildJob;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;

/** Runs the statements of {@code sql} or {@code sql.file}, as one transaction unless told otherwise. */
public final class SqlJob implements ChildJob {
    private static final String FILE = "sql.file";
    private static final int MOST_FILE_BYTES = 16 << 20;

    @Override
    public String name() {
        return "sql";
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        Settings settings = job.properties().settings();
        Connection connection = job.connection(settings.require("connection"), Jdbc.KIND);
        Database database = Jdbc.database(connection);
        List<BoundSql> statements = settings.outranks(FILE, "sql")
                ? Bindings.of(textOf(job, settings.require(FILE)), FILE, settings, database)
                : Bindings.of(settings.requireWritten("sql"), "sql", settings, database);
        boolean autocommit = settings.flag("autocommit", false);
        boolean lists =
                settings.choice("outputs", "row", List.of("row", "lists")).equals("lists");
        return Jdbc.launch(job, connection, new Statements(database, statements, autocommit, lists));
    }

    private static String textOf(JobContext job, String path) {
        byte[] content;
        try {
            content = job.files().read(FileNames.resolve(job.workingDirectory(), path), MOST_FILE_BYTES + 1);
        } catch (IOException e) {
            throw new JobException(
                    "The file '%s' is missing, or cannot be read".formatted(path),
                    "set '%s' to a path from the job's working directory".formatted(FILE));
        }
        if (content.length > MOST_FILE_BYTES) {
            throw new JobException(
                    "The file '%s' is more than the limit of %d bytes".formatted(path, MOST_FILE_BYTES),
                    "split it, or load data with the database's own client");
        }
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(content))
                    .toString()
                    .replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new JobException("The file '%s' is not UTF-8".formatted(path), "save it as UTF-8");
        }
    }
}
