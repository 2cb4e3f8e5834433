package dev.sluice.flow.secret;

/** The job types under which an executor knows what people ask of a connection. */
public final class ConnectionTasks {
    public static final String QUERY = "sql.query";

    private ConnectionTasks() {}

    public static String testOf(String kind) {
        return "connection." + kind;
    }
}
