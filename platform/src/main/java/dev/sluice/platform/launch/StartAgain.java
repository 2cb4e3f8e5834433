package dev.sluice.platform.launch;

import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;

/** A service waits for its database only at the first connection, so a start that loses it later begins again. */
final class StartAgain {
    private static final int MOST_STARTS = 3;
    /** The SQL states of a connection that failed, and of a server that is stopping or starting. */
    private static final List<String> GONE = List.of("08", "57P");

    private StartAgain() {}

    static <T> T ifTheDatabaseGoesAway(Supplier<T> start) {
        for (int starts = 1; ; starts++) {
            try {
                return start.get();
            } catch (RuntimeException e) {
                if (starts == MOST_STARTS || ExceptionUtils.stream(e).noneMatch(StartAgain::saysItIsGone)) {
                    throw e;
                }
                // Not a constant: the first use of a logger has to wait until logging is set up.
                LoggerFactory.getLogger(StartAgain.class).warn("Starting again, as the database went away");
            }
        }
    }

    private static boolean saysItIsGone(Throwable cause) {
        return cause instanceof SQLException sql
                && GONE.stream().anyMatch(String.valueOf(sql.getSQLState())::startsWith);
    }
}
