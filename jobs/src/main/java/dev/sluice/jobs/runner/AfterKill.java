package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.jobs.account.Account;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the commands with which a job type cleans up after a kill. What they print goes to the attempt's log. */
final class AfterKill {
    private static final long PATIENCE_SECONDS = 120;

    private AfterKill() {}

    static void run(String script, Path log, @Nullable Account account) throws IOException {
        String[] reader = {"bash", "-p", "-c", "eval \"$(cat)\""};
        Process shell = Machine.process(
                        account == null ? reader : account.command(reader).toArray(String[]::new))
                .directory(new File("/"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
        try {
            try (OutputStream input = shell.getOutputStream()) {
                input.write(script.getBytes(UTF_8));
            }
            if (!shell.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException("it took more than " + PATIENCE_SECONDS + " s");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the executor is stopping", e);
        } finally {
            if (shell.isAlive()) {
                var commands = shell.descendants().toList();
                shell.destroyForcibly();
                commands.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }
}
