package dev.sluice.cli.remote;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.terminal.Table;
import dev.sluice.cli.terminal.Terminal;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** A command that answers people in words and scripts in JSON. Its subcommands share the option. */
public abstract class ReportingCommand {
    @Spec
    private CommandSpec spec;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print the result as JSON.")
    private boolean json;

    protected final Terminal terminal() {
        return Terminal.of(spec);
    }

    protected final boolean wantsJson() {
        return json;
    }

    protected final void printJson(Object result) {
        terminal().write(Json.write(result) + "\n");
    }

    /** Prints the result for a script, or the sentence for a person. */
    protected final void report(Object result, String format, @Nullable Object... values) {
        if (json) {
            printJson(result);
        } else {
            terminal().say(format, values);
        }
    }

    protected final void report(Object result, Table table) {
        if (json) {
            printJson(result);
        } else {
            table.print(terminal());
        }
    }

    /** @param none said on standard error, in place of a table with no rows */
    protected final <T> void reportAll(List<T> items, String none, Table table, BiConsumer<Table, T> row) {
        if (items.isEmpty() && !json) {
            terminal().note("%s", none);
            return;
        }
        for (T item : items) {
            row.accept(table, item);
        }
        report(items, table);
    }
}
