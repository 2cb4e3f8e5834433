package dev.sluice.jobs.runner;

import static dev.sluice.jobs.runner.Script.quote;

import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.account.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The launcher's side of an attempt that runs as another OS user. The launcher stays the executor's, so nothing that the
 * job says may reach it: the folder, the variables and the commands are in a file that only that user's shell reads.
 */
final class GuestScript {

    /** A command that writes to {@code /dev/stderr} opens the pipe anew, and the pipe is the wrapper's. */
    private static final String START =
            "sluice_start() { cd / && { [ ! -p /dev/fd/1 ] || chmod a+w /dev/fd/1; } || return 126; \"$@\"; }\n";

    private GuestScript() {}

    static String forLauncher(
            Script script, List<List<String>> commands, Account account, AttemptFiles files, int outputBytes)
            throws IOException {
        Path file = Files.writeString(files.jobFolder().resolve("commands"), script.byNumber(commands));
        var lines = new StringBuilder(START);
        for (int i = 0; i < commands.size(); i++) {
            List<String> call = account.command("bash", "-p", FileNames.toText(file), Integer.toString(i));
            lines.append(Script.run(commands, i, call));
        }
        // The user reads its own outputs, wherever it has pointed that name.
        String reader = quote(account.command("cat", FileNames.toText(files.jobOutputs())));
        return lines.append("sluice_collect %s %s\n".formatted(outputBytes + 1L, reader))
                .toString();
    }
}
