package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.flow.project.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps wrappers between jobs, because starting a shell costs more than a brief job does. */
final class Wrappers implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Wrappers.class.getName());
    private static final List<String> SCRIPTS = List.of("wrapper.bash", "launcher.sh");
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    /** Prints the command, with the tools that leave the terminal's session and drop this JVM's signal settings. */
    private static final String COMMAND = """
            if hash setsid 2>/dev/null; then how= && echo setsid; else how=regroup; fi
            env --default-signal true 2>/dev/null && echo env --default-signal
            echo bash -p wrapper.bash $how
            if [[ $1 == true ]] && hash dash 2>/dev/null; then echo dash; else echo bash -p; fi
            """;

    private record Resting(Wrapper wrapper, long since) {}

    private final ProcessBuilder shell;

    /** Only with setsid is the process that this JVM starts the leader of the group. */
    private final boolean reuses;

    private final Leftovers leftovers = new Leftovers();
    private final Wrapper.Listener listener;

    /** The latest first, so that those that are not needed grow old. */
    private final Deque<Resting> resting = new ArrayDeque<>();

    private boolean closed;

    Wrappers(Path folder, Wrapper.Listener listener) throws IOException {
        this.listener = listener;
        for (String name : SCRIPTS) {
            try (InputStream script = Objects.requireNonNull(Wrappers.class.getResourceAsStream(name))) {
                AttemptFiles.write(folder.resolve(name), script.readAllBytes());
            }
        }
        String command = command(folder).strip();
        reuses = command.startsWith("setsid");
        shell = Machine.process(command.split("\\s+"))
                .directory(folder.toFile())
                .redirectError(Redirect.DISCARD);
        rest(start());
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

    /** Takes back one whose job has ended by itself. */
    void release(Wrapper wrapper) {
        if (reuses && wrapper.isClean(leftovers)) {
            rest(wrapper);
            return;
        }
        wrapper.dismiss();
        try {
            if (lacksSpare()) {
                rest(start());
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "The next job will have to wait for a wrapper", e);
        }
    }

    private synchronized boolean lacksSpare() {
        return resting.isEmpty() && !closed;
    }

    private synchronized void rest(Wrapper wrapper) {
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

    private static String command(Path folder) throws IOException {
        // Dash would drop a variable with another kind of name, such as a function that a login script has exported.
        boolean suitsDash = Machine.INHERITED_ENVIRONMENT.keySet().stream().allMatch(Script::isIdentifier);
        ProcessBuilder probe = Machine.process("bash", "-p", "-c", COMMAND, "bash", Boolean.toString(suitsDash))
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
