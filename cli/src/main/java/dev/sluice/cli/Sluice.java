package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.terminal.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/**
 * The entry point. It exits with 0 on success, 1 on failure and 2 on misuse. A command reports misuse by throwing
 * {@link ParameterException} or {@link dev.sluice.cli.terminal.Misuse}; the message of any other exception is printed
 * as the failure.
 */
@Command(
        name = "sluice",
        description = "A workflow scheduler that runs Azkaban projects unchanged.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Sluice.Version.class)
public final class Sluice implements Runnable, Terminal.Holder {
    private final Terminal terminal;

    @Spec
    private CommandSpec spec;

    private Sluice(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        throw new ParameterException(spec.commandLine(), "Name a command.");
    }

    @Override
    public Terminal terminal() {
        return terminal;
    }

    public static void main(String[] args) {
        // An Error gets past picocli, and the threads of a half-started server would keep this JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {
            System.err.println("sluice: " + error);
            System.exit(ExitCode.SOFTWARE);
        });
        PrintWriter out = useUtf8();
        var err = new PrintWriter(System.err, true, UTF_8);
        // Unlike System.out, this tells when a write fails.
        Writer result = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8);
        var terminal = new Terminal(System.getenv(), System.in, result, err, Terminal.systemConsole());
        System.exit(execute(terminal, out, err, args));
    }

    /** Runs another top-level command and ends the JVM. */
    static void execute(Object command, String[] args) {
        PrintWriter out = useUtf8();
        System.exit(configure(new CommandLine(command), out, new PrintWriter(System.err, true, UTF_8))
                .execute(args));
    }

    /** Runs a command in this JVM, as a process with that environment and no terminal would. */
    public static int execute(
            Map<String, String> environment, InputStream in, PrintWriter out, PrintWriter err, String... args) {
        return execute(new Terminal(environment, in, out, err, null), out, err, args);
    }

    private static int execute(Terminal terminal, PrintWriter out, PrintWriter err, String[] typed) {
        String[] args = typed.clone();
        if (args.length > 0 && args[0].equals("help")) {
            System.arraycopy(typed, 1, args, 0, args.length - 1);
            args[args.length - 1] = "--help";
        }
        return commandLine(terminal, out, err, args).execute(args);
    }

    /** With every command. */
    public static CommandLine commandLine(PrintWriter out, PrintWriter err) {
        return commandLine(new Terminal(System.getenv(), System.in, out, err, null), out, err);
    }

    private static CommandLine commandLine(Terminal terminal, PrintWriter out, PrintWriter err, String... args) {
        var root = new CommandLine(new Sluice(terminal));
        for (Commands.Entry entry : Commands.neededFor(args)) {
            root.addSubcommand(entry.name(), entry.type());
        }
        return configure(root, out, err);
    }

    private static PrintWriter useUtf8() {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        return new PrintWriter(System.out, true, UTF_8);
    }

    private static CommandLine configure(CommandLine command, PrintWriter out, PrintWriter err) {
        var failures = new Failures();
        return command.setOut(out)
                .setErr(err)
                .setHelpFactory(HelpPage::new)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Sluice.class.getPackage().getImplementationVersion();
            return new String[] {"Sluice " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
