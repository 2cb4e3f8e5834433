package dev.sluice.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values in columns that line up, whatever their script. */
public final class Table {
    /** A longer cell pushes its own row to the right, and leaves the others alone. */
    private static final int WIDEST_COLUMN = 60;

    private final List<String> headings;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    public Table(String... headings) {
        this.headings = List.of(headings);
    }

    public Table row(@Nullable Object... cells) {
        rows.add(Arrays.asList(cells));
        return this;
    }

    /** A row of a table with no headings, which describes one thing. It is left out if it has no value. */
    public Table fact(String name, @Nullable Object value) {
        return Cells.of(value).isEmpty() ? this : row(name + ":", value);
    }

    public void print(Terminal terminal) {
        var all = new ArrayList<>(rows);
        if (!headings.isEmpty()) {
            all.add(0, new ArrayList<>(headings));
        }
        int[] widths = widths(all);
        var text = new StringBuilder();
        for (int row = 0; row < all.size(); row++) {
            String line = line(all.get(row), widths, terminal);
            text.append(row == 0 && !headings.isEmpty() ? terminal.paint("1", line) : line)
                    .append('\n');
        }
        terminal.write(text.toString());
    }

    private static int[] widths(List<List<@Nullable Object>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<@Nullable Object> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                int width = Text.width(Cells.of(row.get(column)));
                widths[column] = Math.max(widths[column], Math.min(width, WIDEST_COLUMN));
            }
        }
        return widths;
    }

    /** An empty cell has a dash, so that a reader such as awk keeps count of the columns. */
    private static String line(List<@Nullable Object> cells, int[] widths, Terminal terminal) {
        var line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            Object cell = cells.get(column);
            if (Cells.of(cell).isEmpty() && column < widths.length - 1) {
                cell = "-";
            }
            int gap = Math.max(0, widths[column] - Text.width(Cells.of(cell))) + 2;
            line.append(Cells.painted(cell, terminal)).append(" ".repeat(gap));
        }
        return line.toString().stripTrailing();
    }
}
