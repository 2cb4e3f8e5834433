package dev.sluice.jobs.runner;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.fault.FixableException;
import dev.sluice.flow.properties.Outputs;
import dev.sluice.flow.properties.StorableText;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says how an attempt ended, and why, in words for a person. */
final class Verdicts {
    static final int LONGEST_REASON = 2000;

    private static final int CANNOT_EXECUTE = 126;
    private static final int NOT_FOUND = 127;
    private static final int BY_SIGNAL = 128;
    private static final int LAST_SIGNAL = 64;

    private Verdicts() {}

    /** To the millisecond, which is what a note keeps. */
    static Instant now() {
        return Instant.ofEpochMilli(System.currentTimeMillis());
    }

    static AttemptResult unstarted(Outcome outcome, String reason) {
        return AttemptResult.of(outcome, now(), brief(reason));
    }

    static AttemptResult ended(Outcome outcome, Setup setup, @Nullable Integer exitCode, @Nullable String reason) {
        return result(outcome, setup, now(), exitCode, reason, Map.of());
    }

    static AttemptResult skipped(int exitCode, Instant at, Setup setup) {
        String reason = "The job exited with code %d, which means that it had nothing to do.".formatted(exitCode);
        return result(Outcome.SKIPPED, setup, at, exitCode, reason, Map.of());
    }

    /** For an attempt whose commands ran to their end or to a failure. */
    static AttemptResult exited(
            Note.Exit exit,
            Instant at,
            Setup setup,
            Path outputFile,
            int outputBytes,
            Supplier<Optional<JobContext>> job) {
        if (exit.code() != 0) {
            return result(Outcome.FAILED, setup, at, exit.code(), explain(exit, setup, job), Map.of());
        }
        try {
            Outputs outputs = outputs(outputFile, outputBytes);
            return result(Outcome.SUCCEEDED, setup, at, 0, outputs.problem(), outputs.values());
        } catch (JobException | IOException e) {
            return result(Outcome.FAILED, setup, at, 0, explain(e), Map.of());
        }
    }

    /** @throws JobException if the file is past the limit */
    static Outputs outputs(Path file, int limit) throws IOException {
        long size = Files.isRegularFile(file) ? Files.size(file) : 0;
        if (size > limit) {
            throw new JobException(
                    "The job's outputs are at least %d bytes, more than the limit of %d bytes".formatted(size, limit),
                    "write large results to a file, and output its path");
        }
        if (size == 0) {
            return new Outputs(Map.of(), null);
        }
        try (InputStream content = Files.newInputStream(file)) {
            return Outputs.parse(content.readNBytes(limit));
        }
    }

    static boolean isBySignal(int exitCode) {
        return exitCode > BY_SIGNAL && exitCode <= BY_SIGNAL + LAST_SIGNAL;
    }

    static String explain(Throwable failure) {
        return failure instanceof FixableException
                ? String.valueOf(failure.getMessage())
                : "The executor could not run the job: %s. Fix: see the executor's own log.".formatted(failure);
    }

    private static String explain(Note.Exit exit, Setup setup, Supplier<Optional<JobContext>> job) {
        int count = setup.programs().size();
        if ((exit.code() == CANNOT_EXECUTE || exit.code() == NOT_FOUND) && exit.command() <= count) {
            Optional<JobException> fault = job.get()
                    .flatMap(it -> Programs.faultOf(it, setup.programs().get(exit.command() - 1)));
            if (fault.isPresent()) {
                return explain(fault.get());
            }
        }
        String subject = count <= 1 ? "The command" : "Command %d of %d".formatted(exit.command(), count);
        if (exit.code() == ResourceLimits.OUT_OF_CPU_TIME) {
            return "%s used up its CPU time. Fix: raise '%s'.".formatted(subject, ResourceLimits.CPU_TIME);
        }
        String hint =
                isBySignal(exit.code()) ? ", as one does that is ended by signal " + (exit.code() - BY_SIGNAL) : "";
        return "%s exited with code %d%s.".formatted(subject, exit.code(), hint);
    }

    private static AttemptResult result(
            Outcome outcome,
            Setup setup,
            Instant at,
            @Nullable Integer exitCode,
            @Nullable String reason,
            Map<String, String> outputs) {
        Instant endedAt = at.isBefore(setup.at()) ? setup.at() : at;
        return new AttemptResult(
                outcome, setup.at(), endedAt, exitCode, reason == null ? null : brief(reason), outputs);
    }

    /** Cuts from the middle, because the fix is at the end. */
    private static String brief(String reason) {
        int half = LONGEST_REASON / 2;
        return StorableText.of(
                reason.length() <= LONGEST_REASON
                        ? reason
                        : reason.substring(0, half - 3) + "..." + reason.substring(reason.length() - half));
    }
}
