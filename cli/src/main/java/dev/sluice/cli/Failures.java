package dev.sluice.cli;

import dev.sluice.cli.remote.Refusal;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Spelling;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.cli.terminal.Text;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever went wrong into a message and an exit code. */
final class Failures implements IParameterExceptionHandler, IExecutionExceptionHandler {

    @Override
    public int handleParseException(ParameterException misuse, String[] args) {
        CommandLine command = misuse.getCommandLine();
        PrintWriter err = command.getErr();
        if (args.length == 0) {
            command.usage(err);
        } else {
            print(
                    misuse instanceof UnmatchedArgumentException unknown ? describe(unknown) : inPlainWords(misuse),
                    command);
            err.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
        }
        return ExitCode.USAGE;
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
        if (!(failure instanceof Terminal.ClosedPipe)) {
            print(describe(failure), command);
        }
        return failure instanceof Misuse || (failure instanceof Refusal refusal && refusal.isMisuse())
                ? ExitCode.USAGE
                : ExitCode.SOFTWARE;
    }

    private static void print(String message, CommandLine command) {
        command.getErr().println("sluice: " + Text.block(message));
    }

    private static String describe(Exception failure) {
        if (failure instanceof NoSuchFileException missing) {
            return "There is no file or folder at '%s'.".formatted(missing.getFile());
        }
        if (failure instanceof AccessDeniedException denied && denied.getReason() == null) {
            return "You have no permission for '%s'.".formatted(denied.getFile());
        }
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    private static String inPlainWords(ParameterException misuse) {
        return describe(misuse)
                .replaceFirst("positional parameter at index \\S+ \\((.*?)\\)", "$1")
                .replaceFirst("is not (a long|an int)$", "is not a whole number")
                .replaceFirst(" \\(case-insensitive\\)", "")
                .replaceFirst(
                        "^Missing required subcommand$",
                        "Name one of: "
                                + String.join(
                                        ", ",
                                        misuse.getCommandLine().getSubcommands().keySet()) + ".");
    }

    private static String describe(UnmatchedArgumentException unknown) {
        CommandLine command = unknown.getCommandLine();
        String typed = unknown.getUnmatched().get(0);
        if (unknown.isUnknownOption()) {
            String option = typed.split("=", 2)[0];
            return "There is no option '%s'.%s"
                    .formatted(
                            option, Spelling.suggest(option, command.getCommandSpec().optionsMap().keySet().stream()));
        }
        return command.getSubcommands().isEmpty()
                ? "'%s' is one argument too many.".formatted(typed)
                : "There is no command '%s'.%s"
                        .formatted(typed, Spelling.suggest(typed, command.getSubcommands().keySet().stream()));
    }
}
