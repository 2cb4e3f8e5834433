package dev.sluice.cli;

import dev.sluice.cli.backfill.BackfillCommand;
import dev.sluice.cli.backfill.BackfillsCommand;
import dev.sluice.cli.user.ImportUsersCommand;
import java.util.ArrayList;
import java.util.List;

/** Every command, as the help lists them. Only the one that is called has its annotations read, which takes time. */
final class Commands {
    record Entry(String name, Class<?> type) {}

    record Section(String title, List<Entry> entries) {}

    static final List<Section> SECTIONS = List.of(
            section(
                    "Write a project",
                    new Entry("validate", ValidateCommand.class),
                    new Entry("run", RunCommand.class)),
            section(
                    "Schedule",
                    new Entry("backfill", BackfillCommand.class),
                    new Entry("backfills", BackfillsCommand.class)),
            section("Move in", new Entry("import-users", ImportUsersCommand.class)),
            section(
                    "Run a server",
                    new Entry("server", ServerCommand.class),
                    new Entry("backup", BackupCommand.class),
                    new Entry("restore", RestoreCommand.class),
                    new Entry("reset-admin-password", ResetAdminPasswordCommand.class)));

    private Commands() {}

    /** The one that the arguments name, or else all of them, for the help or a suggestion. */
    static List<Entry> neededFor(String... args) {
        var all = new ArrayList<Entry>();
        for (Section section : SECTIONS) {
            for (Entry entry : section.entries()) {
                if (args.length > 0 && entry.name().equals(args[0])) {
                    return List.of(entry);
                }
                all.add(entry);
            }
        }
        return all;
    }

    private static Section section(String title, Entry... entries) {
        return new Section(title, List.of(entries));
    }
}
