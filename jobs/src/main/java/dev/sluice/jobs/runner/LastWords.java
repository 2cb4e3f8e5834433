package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.properties.StorableText;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explains the failure of an attempt whose log nobody will see. */
public final class LastWords {
    private static final int READ_BYTES = 3 * Verdicts.LONGEST_REASON;
    private static final int LONGEST = 500;

    private LastWords() {}

    /** The result of an ended attempt, with the last line that it printed as the reason why a command failed. */
    public static AttemptResult explain(AttemptResult result, AttemptLog log) {
        Integer code = result.exitCode();
        // A command that a signal has ended had no chance to say why.
        boolean hasSpoken = result.outcome() != AttemptResult.Outcome.KILLED
                && code != null
                && code != 0
                && !Verdicts.isBySignal(code);
        String line = hasSpoken ? lastLineOf(log) : null;
        return line == null
                ? result
                : new AttemptResult(
                        result.outcome(), result.startedAt(), result.endedAt(), code, line, result.outputs());
    }

    private static @Nullable String lastLineOf(AttemptLog log) {
        try {
            byte[] end = log.read(Math.max(0, log.length() - READ_BYTES), READ_BYTES);
            List<String> lines = new String(end, UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("[sluice] "))
                    .toList();
            if (lines.isEmpty()) {
                return null;
            }
            String last = lines.get(lines.size() - 1).strip();
            return StorableText.of(last.length() > LONGEST ? last.substring(0, LONGEST) + "..." : last);
        } catch (IOException e) {
            return null;
        }
    }
}
