package dev.sluice.connectors.sql;

import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Child;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An open connection. What is not committed is rolled back, and a kill of the job cancels its statement. */
final class Session implements AutoCloseable {
    private static final int FETCHED_AT_ONCE = 1000;
    private static final int CANCEL_TRIES = 25;

    enum Mode {
        TRANSACTION,
        AUTOCOMMIT,
        READ_ONLY
    }

    interface Reader {
        /** Returns how many rows it has read. */
        long read(ResultSet rows) throws SQLException;
    }

    private final Database database;
    private final Mode mode;
    private final Connection connection;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Statement running;
    private volatile boolean killed;
    private int mostRows;
    private int mostSeconds;

    Session(Database database, Mode mode) throws SQLException {
        this.database = database;
        this.mode = mode;
        connection = database.connect();
        Child.onKill(this::cancel);
        connection.setAutoCommit(mode == Mode.AUTOCOMMIT);
        if (mode == Mode.READ_ONLY) {
            forbidChanges();
        }
    }

    void limit(int rows, int seconds) {
        mostRows = rows;
        mostSeconds = seconds;
    }

    /** Returns how many rows the statement gave, or else changed. */
    long run(BoundSql sql, Reader reader) throws SQLException {
        try (Statement statement = sql.values().isEmpty() ? connection.createStatement() : prepare(sql)) {
            running = statement;
            requireNotKilled();
            if (mostRows > 0) {
                statement.setMaxRows(mostRows);
                statement.setQueryTimeout(mostSeconds);
            } else {
                statement.setFetchSize(FETCHED_AT_ONCE);
            }
            boolean hasRows =
                    sql.values().isEmpty() ? statement.execute(sql.text()) : ((PreparedStatement) statement).execute();
            long count = readResults(statement, hasRows, reader);
            for (SQLWarning notice = statement.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                System.out.println(notice.getMessage());
            }
            return count;
        }
    }

    void commit() throws SQLException {
        if (mode == Mode.TRANSACTION) {
            requireNotKilled();
            connection.commit();
        }
    }

    @Override
    public void close() {
        try (connection) {
            if (mode != Mode.AUTOCOMMIT) {
                connection.rollback();
            }
        } catch (SQLException lost) {
            // The server rolls back by itself, and what has been committed stays so.
        } finally {
            closed.countDown();
        }
    }

    private static long readResults(Statement statement, boolean firstHasRows, Reader reader) throws SQLException {
        long given = -1;
        long changed = 0;
        for (boolean hasRows = firstHasRows; ; hasRows = statement.getMoreResults()) {
            if (hasRows) {
                given = reader.read(statement.getResultSet());
                continue;
            }
            int count = statement.getUpdateCount();
            if (count < 0) {
                return given < 0 ? changed : given;
            }
            changed = count;
        }
    }

    private PreparedStatement prepare(BoundSql sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql.text());
        for (int i = 0; i < sql.values().size(); i++) {
            if (database.isPostgres()) {
                // With no type of its own, a value takes that of the column or argument that it meets.
                statement.setObject(i + 1, sql.values().get(i), Types.OTHER);
            } else {
                statement.setString(i + 1, sql.values().get(i));
            }
        }
        return statement;
    }

    /** To a driver, {@link Connection#setReadOnly} is only a hint. */
    private void forbidChanges() throws SQLException {
        if (database.isPostgres() || database.isMysql()) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET " + (database.isMysql() ? "SESSION " : "") + "TRANSACTION READ ONLY");
            }
            return;
        }
        try {
            connection.setReadOnly(true);
        } catch (SQLException unsupported) {
            // The rollback at the end is all that this driver offers.
        }
    }

    private void requireNotKilled() {
        if (killed) {
            throw new CallException("The job was killed.");
        }
    }

    /** Again and again, because a cancel that comes just before its statement does nothing. */
    private void cancel() {
        killed = true;
        try {
            for (int tries = 0; tries < CANCEL_TRIES && closed.getCount() > 0; tries++) {
                Statement statement = running;
                if (statement != null) {
                    statement.cancel();
                }
                var unused = closed.await(200, TimeUnit.MILLISECONDS);
            }
        } catch (SQLException | InterruptedException e) {
            System.out.println("The statement could not be cancelled: " + e.getMessage());
        }
    }
}
