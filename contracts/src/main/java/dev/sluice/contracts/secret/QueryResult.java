package dev.sluice.contracts.secret;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param rows each value as text, or null
 * @param truncated whether there are more rows than were asked for, or than fit in 1 MiB
 * @param millis how long the database took
 */
public record QueryResult(
        List<QueryColumn> columns, List<List<@Nullable String>> rows, boolean truncated, long millis) {

    /** @param type as the database names it */
    public record QueryColumn(String name, String type) {}
}
