package dev.sluice.standalone.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.embedded.StartupException;
import dev.sluice.standalone.installation.AdminPassword;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.installation.Wiring;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** One process of a cluster, known by its name and its pid file. */
record Member(DataFolder folder, String name) {
    /** With {@code set -m} the process gets a group of its own, out of reach of this terminal. */
    private static final String DETACH = "trap '' HUP; set -m; \"$@\" </dev/null >&2 & echo $!";

    /**
     * Starts a JVM with the flags and the class path of this one, so that all map the same class archive.
     *
     * @param settings those that a stray variable, such as SERVER_PORT, must not override
     */
    long launch(Class<?> main, List<String> arguments, Set<String> settings) {
        var command = new ArrayList<>(List.of("bash", "-c", DETACH, name));
        command.add(Path.of(System.getProperty("java.home", ""), "bin", "java").toString());
        command.add("-Dsluice.member=" + mark());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path", ""), main.getName()));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command)
                .directory(folder.root().toFile())
                .redirectError(Redirect.appendTo(log().toFile()));
        builder.environment().remove(AdminPassword.VARIABLE);
        if (name.startsWith(Role.EXECUTOR.label())) {
            builder.environment()
                    .entrySet()
                    .removeIf(variable -> Wiring.isAnothersSecret(
                            variable.getKey().toLowerCase(Locale.ROOT).replace('_', '.'), variable.getValue()));
        }
        settings.forEach(
                key -> builder.environment().remove(key.replaceAll("[.-]", "_").toUpperCase(Locale.ROOT)));
        try (var pid = builder.start().inputReader(US_ASCII)) {
            return Long.parseLong(pid.readLine());
        } catch (IOException e) {
            throw new StartupException("Cannot start %s: %s".formatted(name, e), e);
        }
    }

    void writePid(long pid) {
        try {
            Path draft = Files.createDirectories(pidFile().getParent()).resolve("." + name);
            Files.move(Files.writeString(draft, pid + "\n"), pidFile(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty if it is not running. */
    Optional<ProcessHandle> process() {
        try {
            return process(Long.parseLong(Files.readString(pidFile()).strip()));
        } catch (NoSuchFileException | NumberFormatException neverStarted) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An id may have passed to a stranger, who must never be signalled. */
    Optional<ProcessHandle> process(long pid) {
        return ProcessHandle.of(pid)
                .filter(process -> process.info().commandLine().orElse("").contains(mark()));
    }

    boolean isRunning() {
        return process().isPresent();
    }

    Path log() {
        return folder.log(name);
    }

    Path pidFile() {
        return folder.root().resolve("pids").resolve(name + ".pid");
    }

    /** On the command line of each of its processes. PostgreSQL has it there as the start of its data's path. */
    private String mark() {
        return folder.root().resolve(name) + "/";
    }
}
