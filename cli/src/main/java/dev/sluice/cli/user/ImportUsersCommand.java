package dev.sluice.cli.user;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.contracts.user.UserImport;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import-users",
        description = "Create the users, groups and roles of an azkaban-users.xml.",
        footer = "sluice import-users conf/azkaban-users.xml")
public final class ImportUsersCommand extends RemoteCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "The azkaban-users.xml.")
    private Path file;

    @Option(names = "--replace", description = "Let the file overrule the local users, groups and roles that exist.")
    private boolean replace;

    @Override
    public void run() {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new Misuse("%s is not a file that you may read.".formatted(file));
        }
        UserImport done =
                server().upload(Route.to("/users/import").with("replace", replace), file, sent -> {}, UserImport.class);
        done.warnings().forEach(warning -> terminal().note("warning: %s", warning));
        report(
                done,
                "Imported users: %s, groups: %s, roles: %s.",
                done.users().size(),
                done.groups().size(),
                done.roles().size());
        if (!done.kept().isEmpty() && !wantsJson()) {
            terminal().say("These users exist, and are unchanged: %s.", String.join(", ", done.kept()));
        }
    }
}
