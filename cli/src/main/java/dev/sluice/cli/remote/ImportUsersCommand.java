package dev.sluice.cli.remote;

import dev.sluice.contracts.user.UserImport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import-users",
        description = "Creates the users, groups and roles of an azkaban-users.xml.",
        footer = Server.HELP)
public final class ImportUsersCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE")
    private Path file;

    @Option(names = "--replace", description = "Let the file overrule the local users, groups and roles that exist.")
    private boolean replace;

    @Override
    public Integer call() throws IOException, InterruptedException {
        CommandLine command = spec.commandLine();
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new ParameterException(command, "%s is not a file that you may read.".formatted(file));
        }
        UserImport done = new Server(command).upload("/users/import?replace=" + replace, file, UserImport.class);
        done.warnings().forEach(warning -> command.getErr().println("warning: " + warning));
        PrintWriter out = command.getOut();
        out.printf(
                "Imported users: %s, groups: %s, roles: %s.%n",
                done.users().size(), done.groups().size(), done.roles().size());
        if (!done.kept().isEmpty()) {
            out.printf("These users exist, and are unchanged: %s.%n", String.join(", ", done.kept()));
        }
        return ExitCode.OK;
    }
}
