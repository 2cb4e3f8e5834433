package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.remote.BackfillCommand;
import dev.sluice.cli.remote.BackfillsCommand;
import dev.sluice.cli.remote.ImportUsersCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The entry point. It exits with 0 on success, 1 on failure and 2 on misuse. A command reports misuse by throwing
 * {@link ParameterException}; the message of any other exception is printed as the failure.
 */
@Command(
        name = "sluice",
        description = "A workflow scheduler that runs Azkaban projects unchanged.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Sluice.Version.class,
        subcommands = {
            ServerCommand.class,
            ValidateCommand.class,
            RunCommand.class,
            BackfillCommand.class,
            BackfillsCommand.class,
            ImportUsersCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ResetAdminPasswordCommand.class
        })
public final class Sluice implements Runnable {
    @Spec
    private CommandSpec spec;

    private Sluice() {}

    @Override
    public void run() {
        throw new ParameterException(spec.commandLine(), "Name a command.");
    }

    public static void main(String[] args) {
        execute(new Sluice(), args);
    }

    /** Runs a top-level command and ends the JVM. */
    static void execute(Object command, String[] args) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        var out = new PrintWriter(System.out, true, UTF_8);
        var err = new PrintWriter(System.err, true, UTF_8);
        System.exit(commandLine(command, out, err).execute(args));
    }

    public static CommandLine commandLine(PrintWriter out, PrintWriter err) {
        return commandLine(new Sluice(), out, err);
    }

    private static CommandLine commandLine(Object command, PrintWriter out, PrintWriter err) {
        return new CommandLine(command)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Sluice::reportMisuse)
                .setExecutionExceptionHandler(Sluice::reportFailure);
    }

    private static int reportMisuse(ParameterException misuse, String[] args) {
        CommandLine command = misuse.getCommandLine();
        PrintWriter err = command.getErr();
        if (args.length == 0) {
            command.usage(err);
        } else {
            err.println("sluice: " + misuse.getMessage());
            UnmatchedArgumentException.printSuggestions(misuse, err);
            err.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
        }
        return ExitCode.USAGE;
    }

    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) {
        command.getErr().println("sluice: " + Objects.requireNonNullElse(failure.getMessage(), failure));
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Sluice.class.getPackage().getImplementationVersion();
            return new String[] {"Sluice " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
