package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.embedded.Database;
import dev.sluice.embedded.TestServers;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.secret.ConnectionTasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlJobTest extends ConnectedScenario {
    private static final Database POSTGRES = TestServers.freshDatabase("shop");
    private static MariaDb maria;

    @BeforeAll
    static void startMariaDb(@TempDir Path folder) throws IOException, InterruptedException {
        maria = new MariaDb(folder);
    }

    @AfterAll
    static void stopMariaDb() {
        maria.close();
    }

    @BeforeEach
    void addConnections() throws SQLException {
        connect("pg", "jdbc", "url", POSTGRES.url(), "user", POSTGRES.name(), "password", POSTGRES.password());
        String url = "jdbc:mysql://127.0.0.1:" + maria.port + "/shop";
        connect("my", "jdbc", "url", url, "user", MariaDb.USER, "password", MariaDb.PASSWORD);
        for (String database : new String[] {"pg", "my"}) {
            ask(database, "drop table if exists orders");
            ask(database, "create table orders (id int primary key, day date, note text)");
        }
    }

    private static String ask(String database, String sql) throws SQLException {
        try (Connection connection = database.equals("pg") ? POSTGRES.connect() : maria.connect();
                var statement = connection.createStatement()) {
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            return rows != null && rows.next() ? rows.getString(1) : null;
        }
    }

    private static JobSpec sql(String database, String sql, String... more) {
        return job(
                "sql",
                Stream.concat(Stream.of("connection", database, "sql", sql), Stream.of(more))
                        .toArray(String[]::new));
    }

    private static JobSpec query(String database, String sql, int rows, int seconds) {
        return withData(
                job(ConnectionTasks.QUERY),
                "connection",
                database,
                "sql",
                sql,
                "maxRows",
                "" + rows,
                "timeoutSeconds",
                "" + seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg", "my"})
    void valuesAreBoundAndTheFirstRowBecomesOutputs(String database) throws IOException, SQLException {
        JobSpec job = withData(
                sql(database, """
                -- It's :not.a.value; nor an end
                insert into orders values (:run.id, ${day|+1d}, :note), (8, null, ';:x');
                select id, day, note, null as nothing from orders order by id limit :n;
                """), "day", "2031-05-06", "note", AWKWARD, "n", "5", "sql", "drop table orders");

        assertThat(outputsOf(job)).isEqualTo(Map.of("id", "7", "day", "2031-05-07", "note", AWKWARD, "rowCount", "2"));
        assertThat(ask(database, "select note from orders where id = 8")).isEqualTo(";:x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg", "my"})
    void aFailureUndoesTheStatementsBeforeItUnlessEachCommits(String database) throws SQLException {
        String twice = "insert into orders (id) values (1); insert into orders (id) values (1)";

        assertThat(failureOf(sql(database, twice)))
                .startsWith("Statement 2 of 2 failed")
                .containsIgnoringCase("duplicate");
        assertThat(ask(database, "select count(*) from orders")).isEqualTo("0");
        failureOf(sql(database, twice, "autocommit", "True"));
        assertThat(ask(database, "select count(*) from orders")).isEqualTo("1");
    }

    @Test
    void aFileMayHaveAllOfPostgresSyntaxAndColumnsBecomeLists() throws IOException {
        Files.writeString(work.resolve("my load.sql"), "\uFEFF" + """
                do $body$ begin raise notice 'a; :b'; end $body$;
                create temp table "t_${part}" as select * from (values (1, E'x\\';'), (2, null)) v (n, s);
                select n::int, s, '{"k": 1}'::jsonb ? :key as has, (array[5, 6])[1:n] as a from t_eu /* /* ; */ ; */
                """.replace("\n", "\r\n"));
        JobSpec job =
                job("sql", "connection", "pg", "sql.file", "my load.sql", "outputs", "lists", "part", "eu", "key", "k");

        assertThat(outputsOf(job))
                .containsEntry("n.json", "[\"1\",\"2\"]")
                .containsEntry("s.json", "[\"x';\",null]")
                .containsEntry("has.json", "[\"true\",\"true\"]");
    }

    @Test
    void aProcedureWithSemicolonsIsSentWhole() throws IOException {
        outputsOf(sql(
                "my", "create or replace procedure twice(n int) begin set n = 2 * n; select n; end", "split", "false"));

        assertThat(outputsOf(sql("my", "call twice(:run.id) # it's ; fine")))
                .isEqualTo(Map.of("n", "14", "rowCount", "1"));
    }

    @Test
    void aValueThatCannotBeBoundIsRefusedBeforeAnythingRuns() {
        assertThat(failureOf(withData(sql("pg", "select '${v}'"), "v", "x' or '1")))
                .contains("take it out of the quotes");
        assertThat(failureOf(sql("pg", "select :nope"))).contains("${nope}, which is not defined");
        assertThat(failureOf(sql("pg", "select ${other:rows}"))).contains("is not a value of this job");
        assertThat(failureOf(job("sql", "connection", "pg", "sql.file", "gone.sql")))
                .contains("'gone.sql' is missing");
    }

    @Test
    void aResultTooLargeForOutputsIsNotCommitted() throws SQLException {
        String big = "insert into orders (id) select generate_series(1, 3000) returning repeat('x', 1000)";

        assertThat(failureOf(sql("pg", big, "outputs", "lists"))).contains("limit of 1048576 bytes");
        assertThat(ask("pg", "select count(*) from orders")).isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "pg | pg_sleep(600) | pg_stat_activity where state = 'active' and query",
                "my | sleep(600)    | information_schema.processlist where info"
            })
    void aKillStopsTheQueryAndNoCommandLineHasThePassword(String database, String sleep, String activity)
            throws SQLException, IOException {
        String running = "select count(*) from " + activity + " like '%select " + sleep + "'";
        Attempt attempt = start(sql(database, "insert into orders (id) values (1); select " + sleep));
        soon().until(() -> ask(database, running).equals("1"));
        assertThat(ProcessHandle.of(wrapperOf(attempt).pid())
                        .orElseThrow()
                        .descendants()
                        .flatMap(process -> process.info().commandLine().stream()))
                .anyMatch(line -> line.contains("java"))
                .noneMatch(line -> line.contains(vault.get("connection." + database + ".password")));

        assertThat(resultOf(runner.kill(attempt.task())).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(ask(database, running)).isEqualTo("0");
        assertThat(ask(database, "select count(*) from orders")).isEqualTo("0");
    }

    @Test
    void aWaitIsMetOnceItsQueryGivesSomethingTrue() throws SQLException, IOException {
        JobSpec wait = job("wait.sql", "connection", "pg", "sql", "select count(*) n from orders where id = :run.id");
        assertThat(failureOf(wait)).isEqualTo("The query gives '0'.");

        ask("pg", "insert into orders (id) values (7)");
        assertThat(outputsOf(wait)).isEqualTo(Map.of("n", "1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg", "my"})
    void anAdHocQueryIsLimitedInRowsAndTime(String database) throws SQLException, IOException {
        ask(database, "insert into orders (id, note) values (1, 'a;'), (2, null), (3, 'c')");

        Map<String, String> outputs = outputsOf(query(database, "select id, note from orders order by id;", 2, 30));
        assertThat(outputs.get("table")).startsWith("[[\"id\",\"note\"],").endsWith("[\"1\",\"a;\"],[\"2\",null]]");
        assertThat(outputs).containsEntry("truncated", "true");
        String sleep = database.equals("pg") ? "pg_sleep(600)" : "id from orders where sleep(600)";
        assertThat(failureOf(query(database, "select " + sleep, 2, 1))).contains("limit of 1 s");
    }

    @Test
    void anAdHocQueryChangesNothing() throws SQLException {
        ask("pg", "insert into orders (id) values (1)");
        ask("my", "create or replace sequence numbers");

        assertThat(failureOf(query("pg", "with x as (delete from orders returning 1) select 1", 9, 30)))
                .contains("read-only transaction");
        assertThat(failureOf(query("my", "select nextval(numbers)", 9, 30))).contains("READ ONLY transaction");
        assertThat(failureOf(query("pg", "select 1; commit; delete from orders", 9, 30)))
                .contains("one statement");
        assertThat(failureOf(query("my", "/* select */ drop table orders", 9, 30)))
                .contains("can only read");
        assertThat(ask("pg", "select count(*) from orders")).isEqualTo("1");
    }

    @Test
    void theTestOfAConnectionLogsInAlsoWithADriverOfItsOwn() throws Exception {
        Path jar = Path.of(Class.forName("org.mariadb.jdbc.Driver")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        connect(
                "my",
                "jdbc",
                "driver",
                Files.copy(jar, work.resolve("own driver.jar")).toString());
        assertThat(failureOf(testOf("my"))).contains("No JDBC driver takes the url");

        connect("my", "jdbc", "url", "jdbc:mariadb://127.0.0.1:" + maria.port + "/shop");
        assertThat(outputsOf(testOf("my")).get("message")).startsWith("Connected to MariaDB");

        connect("pg", "jdbc", "password", "not the password");
        assertThat(failureOf(testOf("pg"))).contains("Cannot connect to 'pg'", "authentication failed");
    }
}
