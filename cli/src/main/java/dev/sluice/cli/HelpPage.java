package dev.sluice.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Objects;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;

/** Lists the commands by what they are for, and sets the examples in a footer apart from its notes. */
final class HelpPage extends Help {

    HelpPage(CommandSpec command, ColorScheme colours) {
        super(command, colours);
    }

    static boolean isExample(String line) {
        return line.startsWith("sluice ") || line.contains("| sluice ");
    }

    @Override
    public String commandListHeading(Object... params) {
        return isTop() ? "" : super.commandListHeading(params);
    }

    @Override
    public String commandList() {
        if (!isTop()) {
            return super.commandList();
        }
        var list = new StringBuilder();
        for (Commands.Section section : Commands.SECTIONS) {
            var commands = new LinkedHashMap<String, Help>();
            section.entries()
                    .forEach(entry -> commands.put(entry.name(), subcommands().get(entry.name())));
            commands.values().removeIf(Objects::isNull);
            list.append("\n").append(section.title()).append(":\n").append(commandList(commands));
        }
        return list.append("\nEach command has --help, with examples.\n").toString();
    }

    /** An example stays on one line, so that it can be copied. */
    @Override
    public String footer(Object... params) {
        var usage = commandSpec().usageMessage();
        var notes = new ArrayList<String>();
        var examples = new StringBuilder();
        for (String line : usage.footer()) {
            if (isExample(line)) {
                examples.append("  ").append(line).append('\n');
            } else {
                notes.add(notes.isEmpty() && !line.startsWith("%n") ? "%n" + line : line);
            }
        }
        return join(ansi(), usage.width(), true, notes.toArray(String[]::new), new StringBuilder(), params)
                + (examples.isEmpty() ? "" : "\nExamples:\n" + examples);
    }

    private boolean isTop() {
        return commandSpec().userObject() instanceof Sluice;
    }
}
