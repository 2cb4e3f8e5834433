package dev.sluice.jobs.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs one of the system's own programs to its end. */
final class Tool {

    /** For one whose work does not grow with a folder. A job can stop a process of its own user. */
    static final Duration BRIEF = Duration.ofSeconds(10);

    static final Duration LONG = Duration.ofHours(1);

    private static final int LONGEST_OUTPUT = 64 << 20;

    private Tool() {}

    /**
     * @return what it printed
     * @throws IOException with its complaint, if it fails
     */
    static byte[] run(Duration patience, List<String> command) throws IOException {
        var builder = new ProcessBuilder(command).directory(new File("/")).redirectInput(new File("/dev/null"));
        // It may run as another user, who can read its variables.
        builder.environment().keySet().retainAll(List.of("PATH"));
        Process process = builder.start();
        try {
            CompletableFuture<byte[]> printed = contentOf(process.getInputStream());
            CompletableFuture<byte[]> complaint = contentOf(process.getErrorStream());
            CompletableFuture.allOf(printed, complaint, process.onExit())
                    .get(patience.toMillis(), TimeUnit.MILLISECONDS);
            if (process.exitValue() != 0) {
                throw new IOException(new String(complaint.join(), UTF_8).strip());
            }
            return printed.join();
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException(command.get(0) + " did not finish", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the executor is stopping");
        } finally {
            process.toHandle().destroyForcibly();
        }
    }

    private static CompletableFuture<byte[]> contentOf(InputStream stream) {
        return CompletableFuture.supplyAsync(() -> read(stream), Tool::onOwnThread);
    }

    private static byte[] read(InputStream stream) {
        try (stream) {
            return stream.readNBytes(LONGEST_OUTPUT);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void onOwnThread(Runnable reading) {
        var thread = new Thread(reading, "tool-output");
        thread.setDaemon(true);
        thread.start();
    }
}
