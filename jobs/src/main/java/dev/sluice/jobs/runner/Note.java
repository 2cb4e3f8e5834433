package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What has become of a task. The file is made once, exclusively, and then only gains lines. A line that a power cut
 * left incomplete counts as missing.
 *
 * @param wrapper the process that claimed the task
 * @param exit written by the wrapper after its last command
 * @param end written by the runner, so that every later runner reports the same
 */
record Note(
        @Nullable ProcessId wrapper,
        @Nullable Exit exit,
        @Nullable End end,
        boolean refused) {

    private static final String REFUSED = "refused\n";

    private static final Pattern CLAIM = Pattern.compile("^claim (\\d+) (\\d+)\n");
    private static final Pattern EXIT = Pattern.compile("(?m)^exit (\\d+).*\n");
    private static final Pattern LAST_COMMAND = Pattern.compile("(?s).*\ncommand (\\d+)\n");
    private static final Pattern END = Pattern.compile("end ([A-Z]+) (\\d*) (\\d+) (\\d*) (\\d+) (\\S*)\n");

    /** @param command which one ran last, counted from 1 */
    record Exit(int code, int command) {}

    /**
     * @param result without its outputs, which stay in their own file
     * @param printed how many bytes of the log file count; a background child may write more
     */
    record End(AttemptResult result, long printed) {

        String line() {
            Instant startedAt = result.startedAt();
            return String.join(
                    " ",
                    "end",
                    result.outcome().name(),
                    startedAt == null ? "" : Long.toString(startedAt.toEpochMilli()),
                    Long.toString(result.endedAt().toEpochMilli()),
                    Objects.toString(result.exitCode(), ""),
                    Long.toString(printed),
                    URLEncoder.encode(Objects.toString(result.reason(), ""), UTF_8) + "\n");
        }

        private static End of(MatchResult line) {
            var result = new AttemptResult(
                    Outcome.valueOf(line.group(1)),
                    line.group(2).isEmpty() ? null : Instant.ofEpochMilli(Long.parseLong(line.group(2))),
                    Instant.ofEpochMilli(Long.parseLong(line.group(3))),
                    line.group(4).isEmpty() ? null : Integer.valueOf(line.group(4)),
                    line.group(6).isEmpty() ? null : URLDecoder.decode(line.group(6), UTF_8),
                    Map.of());
            return new End(result, Long.parseLong(line.group(5)));
        }
    }

    /** Null if nobody has claimed the task. */
    static @Nullable Note read(Path file) throws IOException {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (NoSuchFileException e) {
            return null;
        }
        return new Note(
                find(text, CLAIM, line -> new ProcessId(Long.parseLong(line.group(1)), Long.parseLong(line.group(2)))),
                find(text, EXIT, line -> new Exit(Integer.parseInt(line.group(1)), lastCommandIn(text))),
                find(text, END, End::of),
                text.startsWith(REFUSED));
    }

    /** Makes the note, so that no wrapper can. False if it is there already. */
    static boolean claim(Path file, String line) throws IOException {
        try {
            Files.writeString(file, line, CREATE_NEW);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    /** As {@link #claim}, but on a full disk the note may stay empty, which stops a wrapper as well. */
    static boolean refuse(Path file) throws IOException {
        try {
            return claim(file, REFUSED);
        } catch (IOException e) {
            if (Files.notExists(file)) {
                throw e;
            }
            return true;
        }
    }

    static void append(Path file, End end) throws IOException {
        Files.writeString(file, end.line(), APPEND);
    }

    private static int lastCommandIn(String text) {
        Matcher line = LAST_COMMAND.matcher(text);
        return line.lookingAt() ? Integer.parseInt(line.group(1)) : 1;
    }

    private static <T> @Nullable T find(String text, Pattern pattern, Function<MatchResult, T> parser) {
        Matcher line = pattern.matcher(text);
        return line.find() ? parser.apply(line) : null;
    }
}
