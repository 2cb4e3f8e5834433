package dev.sluice.connectors.sql;

import dev.sluice.connectors.call.Json;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first rows of the latest result, as text. */
final class Table implements Session.Reader {
    final List<String> names = new ArrayList<>();
    final List<String> types = new ArrayList<>();
    final List<List<@Nullable String>> rows = new ArrayList<>();

    private final int mostRows;
    private long count;

    /** It keeps no more than this, and stops keeping once it has more text than a job's outputs can hold. */
    Table(int mostRows) {
        this.mostRows = mostRows;
    }

    @Override
    public long read(ResultSet result) throws SQLException {
        names.clear();
        types.clear();
        rows.clear();
        ResultSetMetaData columns = result.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            names.add(columns.getColumnLabel(i));
            types.add(columns.getColumnTypeName(i));
        }
        long size = 0;
        for (count = 0; result.next(); count++) {
            if (count < mostRows && size <= Json.MOST_OUTPUT_BYTES) {
                List<@Nullable String> row = rowOf(result);
                rows.add(row);
                size += Json.size(Json.of(row)) - "[".length();
            }
        }
        return count;
    }

    /** How many rows the result had. */
    long count() {
        return count;
    }

    /** Without the columns that are null. */
    Map<String, Object> firstRow() {
        var values = new LinkedHashMap<String, Object>();
        for (int i = 0; i < names.size() && !rows.isEmpty(); i++) {
            String value = rows.get(0).get(i);
            if (value != null) {
                values.put(names.get(i), value);
            }
        }
        return values;
    }

    Map<String, Object> columns() {
        var lists = new LinkedHashMap<String, Object>();
        for (int i = 0; i < names.size(); i++) {
            int column = i;
            lists.put(names.get(i), rows.stream().map(row -> row.get(column)).toList());
        }
        return lists;
    }

    private List<@Nullable String> rowOf(ResultSet result) throws SQLException {
        var row = new ArrayList<@Nullable String>();
        for (int i = 0; i < names.size(); i++) {
            String text = result.getString(i + 1);
            // PostgreSQL writes t and f.
            row.add(text != null && "bool".equals(types.get(i)) ? Boolean.toString(result.getBoolean(i + 1)) : text);
        }
        return row;
    }
}
