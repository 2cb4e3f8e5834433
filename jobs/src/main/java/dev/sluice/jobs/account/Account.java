package dev.sluice.jobs.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.type.JobFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * Another OS user, and the way to act as it. What a process of that user says may have been made up by its jobs.
 *
 * @param prefix what goes before a command to run it as this user
 */
public record Account(String name, String home, List<String> prefix) implements JobFiles {

    private static final Pattern ENVIRONMENT_FILE = Pattern.compile("/proc/(\\d{1,18})/environ");

    /** In place of the executor's. */
    public Map<String, String> variables() {
        return Map.of("HOME", home, "USER", name, "LOGNAME", name);
    }

    /** If so, the executor's variables do not reach its processes, and neither do the executor's signals. */
    public boolean isBehindSudo() {
        return prefix.get(0).equals(ThroughSudo.PROGRAM);
    }

    public List<String> command(String... words) {
        var command = new ArrayList<>(prefix);
        command.addAll(List.of(words));
        return command;
    }

    @Override
    public List<String> filesIn(Path folder) throws IOException {
        String script = "shopt -s dotglob; for f in \"$1\"/*; do [ ! -f \"$f\" ] || printf '\\0%s' \"$f\"; done";
        return Arrays.stream(shell(Tool.BRIEF, script, FileNames.toText(folder)).split("\0", -1))
                .skip(1)
                .sorted()
                .toList();
    }

    @Override
    public Optional<Path> firstProgram(Stream<Path> candidates) {
        List<Path> files = candidates.toList();
        String script = "for f; do if [ -f \"$f\" ] && [ -x \"$f\" ]; then printf %s \"$f\"; break; fi; done";
        String found = Uncheck.get(() ->
                shell(Tool.BRIEF, script, files.stream().map(FileNames::toText).toArray(String[]::new)));
        return files.stream()
                .filter(file -> FileNames.toText(file).equals(found))
                .findFirst();
    }

    @Override
    public byte[] read(Path file, int limit) throws IOException {
        return Tool.run(Tool.BRIEF, command("head", "-c", Integer.toString(limit), "--", FileNames.toText(file)));
    }

    /** The ids of this user's processes that were started with a variable, given as {@code NAME=value}. */
    public List<Long> processesWith(String variable) throws IOException {
        return ENVIRONMENT_FILE
                .matcher(shell(Tool.BRIEF, "grep -slzxF -e \"$1\" /proc/[0-9]*/environ; true", variable))
                .results()
                .map(file -> Long.valueOf(file.group(1)))
                .toList();
    }

    /** Reaches only those that this user may signal. */
    public void signal(Collection<Long> processes, boolean forcibly) throws IOException {
        if (processes.isEmpty()) {
            return;
        }
        shell(
                Tool.BRIEF,
                "kill -%s \"$@\"; true".formatted(forcibly ? "KILL" : "TERM"),
                processes.stream().map(String::valueOf).toArray(String[]::new));
    }

    String shell(Duration patience, String script, String... arguments) throws IOException {
        List<String> command = command("bash", "-p", "-c", script, "bash");
        command.addAll(List.of(arguments));
        return new String(Tool.run(patience, command), UTF_8);
    }

    String toLine() {
        return name + "\t" + home + "\t" + String.join("\t", prefix);
    }

    static Account ofLine(String line) {
        List<String> fields = List.of(line.split("\t", -1));
        return new Account(fields.get(0), fields.get(1), fields.subList(2, fields.size()));
    }
}
