package dev.sluice.flow.secret;

import java.util.Optional;

/** The job types under which an executor knows what people ask of a connection. */
public final class ConnectionTasks {
    public static final String QUERY = "sql.query";

    private static final String TEST = "connection.";

    private ConnectionTasks() {}

    public static String testOf(String kind) {
        return TEST + kind;
    }

    /** Empty unless the job type is the test of a kind. */
    public static Optional<String> kindTestedBy(String jobType) {
        return jobType.startsWith(TEST) ? Optional.of(jobType.substring(TEST.length())) : Optional.empty();
    }

    public static boolean includes(String jobType) {
        return jobType.equals(QUERY) || jobType.startsWith(TEST);
    }
}
