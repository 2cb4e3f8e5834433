package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.flow.project.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps wrappers between jobs, because starting a shell costs more than a brief job does. */
final class Wrappers implements AutoCloseable {
    private static final String SCRIPT = "wrapper.bash";
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    /** Prints the tools, if the machine has them, that leave the terminal's session and drop this JVM's signal settings. */
    private static final String DETACHING = """
            hash setsid 2>/dev/null && echo setsid
            env --default-signal true 2>/dev/null && echo env --default-signal
            """;

    private record Resting(Wrapper wrapper, long since) {}

    private final ProcessBuilder shell;
    private final Wrapper.Listener listener;

    /** The latest first, so that those that are not needed grow old. */
    private final Deque<Resting> resting = new ArrayDeque<>();

    private boolean closed;

    Wrappers(Path folder, Wrapper.Listener listener) throws IOException {
        this.listener = listener;
        try (InputStream script = Objects.requireNonNull(Wrappers.class.getResourceAsStream(SCRIPT))) {
            AttemptFiles.write(folder.resolve(SCRIPT), script.readAllBytes());
        }
        shell = Machine.process(
                        (detaching(folder) + " bash -p " + SCRIPT).strip().split("\\s+"))
                .directory(folder.toFile())
                .redirectError(Redirect.DISCARD);
        release(start());
    }

    /** Gives the task to a wrapper, which is then the caller's to release or dismiss. Only one can claim a task. */
    Wrapper launch(long task) throws IOException {
        for (Wrapper wrapper = wake(); wrapper != null; wrapper = wake()) {
            if (wrapper.give(task)) {
                return wrapper;
            }
        }
        Wrapper wrapper = start();
        // If it has exited already, the task is found unclaimed in a moment.
        var unused = wrapper.give(task);
        return wrapper;
    }

    synchronized void release(Wrapper wrapper) {
        if (closed) {
            wrapper.dismiss();
        } else {
            resting.addFirst(new Resting(wrapper, System.nanoTime()));
        }
    }

    /** One is always kept. */
    synchronized void dismissUnneeded() {
        long now = System.nanoTime();
        while (resting.size() > 1 && now - resting.getLast().since() > LONGEST_REST.toNanos()) {
            resting.removeLast().wrapper().dismiss();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        resting.forEach(it -> it.wrapper().dismiss());
        resting.clear();
    }

    private synchronized @Nullable Wrapper wake() {
        return resting.isEmpty() ? null : resting.removeFirst().wrapper();
    }

    private Wrapper start() throws IOException {
        return new Wrapper(shell.start(), listener);
    }

    private static String detaching(Path folder) throws IOException {
        ProcessBuilder probe = Machine.process("bash", "-p", "-c", DETACHING)
                .directory(folder.toFile())
                .redirectError(Redirect.DISCARD);
        try (InputStream words = probe.start().getInputStream()) {
            return new String(words.readAllBytes(), US_ASCII);
        } catch (IOException e) {
            throw new IOException(
                    "Jobs need bash, which cannot be started in %s: %s. Fix: put bash on the PATH."
                            .formatted(FileNames.toText(folder), e.getMessage()),
                    e);
        }
    }
}
