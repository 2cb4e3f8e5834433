package dev.sluice.standalone.outside;

import dev.sluice.embedded.StartupException;
import java.sql.Connection;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * A note in an outside database of whose it is, so that a wrong URL neither opens nor overwrites other data. It has a
 * schema of its own, where no migration meets it.
 */
public final class Claim {
    /** What a database holds, as one installation sees it. */
    public enum State {
        EMPTY,
        /** Nothing but what a move that did not finish has put there. */
        RESERVED,
        IN_USE,
        FOREIGN
    }

    private final DatabaseLogin database;
    private final JdbcClient sql;
    private final String installation;

    public Claim(DatabaseLogin database, Connection connection, String installation) {
        this.database = database;
        this.sql = JdbcClient.create(new SingleConnectionDataSource(connection, true));
        this.installation = installation;
    }

    public State state() {
        if (!is("select to_regclass('sluice_claim.claim') is not null")) {
            return is("select exists (select from pg_tables where schemaname = current_schema())")
                    ? State.FOREIGN
                    : State.EMPTY;
        }
        return sql.sql("select in_use from sluice_claim.claim where installation = ?")
                .param(installation)
                .query(Boolean.class)
                .optional()
                .map(inUse -> inUse ? State.IN_USE : State.RESERVED)
                .orElse(State.FOREIGN);
    }

    /** Refuses a database that holds anything worth keeping. */
    public void requireFree() {
        State state = state();
        if (state == State.FOREIGN || state == State.IN_USE) {
            throw new StartupException(
                    "The database %s holds data already, and is left as it is. Name empty databases in %s, or start the data folder that they belong to."
                            .formatted(database, OutsidePostgres.URL));
        }
    }

    public void requireOurs() {
        State state = state();
        if (state == State.EMPTY || state == State.FOREIGN) {
            throw new StartupException(
                    "The database %s %s, so it is not where this installation has its data. Correct %s, or restore the database."
                            .formatted(
                                    database, state == State.EMPTY ? "is empty" : "is another's", OutsidePostgres.URL));
        }
    }

    /** The statements are sent together, and so are one transaction. */
    public void reserve() {
        if (state() == State.EMPTY) {
            sql.sql("""
                    create schema sluice_claim;
                    create table sluice_claim.claim (installation text primary key, in_use boolean not null default false);
                    insert into sluice_claim.claim values (?)
                    """).param(installation).update();
        }
    }

    /** From here on no move overwrites it, not even one from an old copy of the data folder. */
    public void use() {
        sql.sql("update sluice_claim.claim set in_use = true where not in_use").update();
    }

    private boolean is(String question) {
        return sql.sql(question).query(Boolean.class).single();
    }
}
