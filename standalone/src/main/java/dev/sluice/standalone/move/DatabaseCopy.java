package dev.sluice.standalone.move;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Replaces all rows and counters of one database with those of another that has had the same migrations, in one
 * transaction. It needs no right beyond owning the tables, and holds one row in memory.
 */
final class DatabaseCopy {
    private static final String OURS = "current_schema()::regnamespace";

    private static final String TABLES = """
            select format('%%I', relname) as name,
                   (select string_agg(format('%%I', attname), ', ' order by attnum) from pg_attribute
                    where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns
            from pg_class where relnamespace = %s and relkind = 'r' and relname <> 'flyway_schema_history'
            """.formatted(OURS);

    /** A service makes these as it goes. The keys and indexes that are not inherited have to be made with them. */
    private static final String PARTITIONS = """
            select format('%%I', relname) as name, concat_ws('; ',
                format('create table %%I partition of %%s %%s', relname, inhparent::regclass, pg_get_expr(relpartbound, part.oid)),
                (select string_agg(format('alter table %%I add constraint %%I %%s', relname, conname, pg_get_constraintdef(oid)), '; ')
                 from pg_constraint where conrelid = part.oid and contype in ('p', 'u') and conparentid = 0),
                (select string_agg(replace(pg_get_indexdef(indexrelid), ' ON public.', ' ON '), '; ') from pg_index
                 where indrelid = part.oid
                   and not exists (select from pg_constraint where conindid = indexrelid)
                   and not exists (select from pg_inherits where inhrelid = indexrelid))) as definition
            from pg_class part join pg_inherits on inhrelid = part.oid where relnamespace = %s and relkind = 'r'
            """.formatted(OURS);

    private static final String FOREIGN_KEYS = """
            select format('alter table %%s drop constraint %%I', conrelid::regclass, conname) as removal,
                   format('alter table %%s add constraint %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as definition
            from pg_constraint where connamespace = %s and contype = 'f' and conparentid = 0
            """.formatted(OURS);

    private static final String COUNTERS = """
            select format('select setval(%L, %s)', format('%I', sequencename), last_value)
            from pg_sequences where schemaname = current_schema() and last_value is not null
            """;

    private record Table(String name, String columns) {}

    private record Partition(String name, String definition) {}

    private record ForeignKey(String removal, String definition) {}

    private final Connection from;
    private final Connection to;
    private final JdbcClient source;
    private final JdbcClient target;

    DatabaseCopy(Connection from, Connection to) {
        this.from = from;
        this.to = to;
        this.source = JdbcClient.create(new SingleConnectionDataSource(from, true));
        this.target = JdbcClient.create(new SingleConnectionDataSource(to, true));
    }

    /** @return how many rows that was */
    long run() throws SQLException {
        to.setAutoCommit(false);
        execute("set local statement_timeout = 0; set local synchronous_commit = on");
        // With them gone the order of tables does not matter, and each is checked once instead of for every row.
        List<ForeignKey> keys = target.sql(FOREIGN_KEYS).query(ForeignKey.class).list();
        for (ForeignKey key : keys) {
            execute(key.removal());
        }
        List<String> present = emptyAllTables();
        for (Partition partition : source.sql(PARTITIONS).query(Partition.class).list()) {
            if (!present.contains(partition.name())) {
                execute(partition.definition());
            }
        }
        long rows = 0;
        for (Table table : source.sql(TABLES).query(Table.class).list()) {
            rows += copy(table);
        }
        for (ForeignKey key : keys) {
            execute(key.definition());
        }
        for (String counter : source.sql(COUNTERS).query(String.class).list()) {
            execute(Objects.requireNonNull(counter));
        }
        to.commit();
        return rows;
    }

    /** Migrations put in rows of their own, and an earlier move may have got this far. */
    private List<String> emptyAllTables() throws SQLException {
        List<String> names = target.sql(TABLES).query(Table.class).list().stream()
                .map(Table::name)
                .toList();
        execute("truncate %s restart identity".formatted(String.join(", ", names)));
        return names;
    }

    private long copy(Table table) throws SQLException {
        String what = "copy %s (%s) ".formatted(table.name(), table.columns());
        CopyOut rows = from.unwrap(PGConnection.class).getCopyAPI().copyOut(what + "to stdout");
        CopyIn filling = to.unwrap(PGConnection.class).getCopyAPI().copyIn(what + "from stdin");
        for (byte[] row = rows.readFromCopy(); row != null; row = rows.readFromCopy()) {
            filling.writeToCopy(row, 0, row.length);
        }
        long copied = filling.endCopy();
        // Without statistics, the first queries over a long history would read all of it. An empty table is better
        // left without, as PostgreSQL would take it to stay empty.
        if (copied > 0) {
            execute("analyze " + table.name());
        }
        return copied;
    }

    private void execute(String statements) throws SQLException {
        try (var sql = to.createStatement()) {
            sql.execute(statements);
        }
    }
}
