package dev.sluice.gateway.revision;

import dev.sluice.contracts.access.Permission;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of column that JDBC leaves awkward. */
public final class Columns {
    private Columns() {}

    /** Empty for null. */
    public static List<String> texts(ResultSet row, String column) throws SQLException {
        Array array = row.getArray(column);
        return array == null ? List.of() : List.of((String[]) array.getArray());
    }

    public static List<Permission> permissions(ResultSet row) throws SQLException {
        return texts(row, "permissions").stream()
                .map(Permission::valueOf)
                .sorted()
                .toList();
    }

    /** For a {@code text[]} parameter. */
    public static String[] array(Collection<?> values) {
        return values.stream().map(Object::toString).toArray(String[]::new);
    }

    public static Instant time(ResultSet row, String column) throws SQLException {
        return row.getTimestamp(column).toInstant();
    }

    public static @Nullable Instant timeIfAny(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : time(row, column);
    }
}
