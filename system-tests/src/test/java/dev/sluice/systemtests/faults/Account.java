package dev.sluice.systemtests.faults;

import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What Sluice says of a run once the faults are over.
 *
 * @param jobs the attempts of each, oldest first
 */
record Account(long id, String label, Instant due, Flow flow, Status status, Map<String, List<Attempt>> jobs) {
    /** @param log null unless it exited, and its log is said to be complete */
    record Attempt(AttemptId id, Status status, String reason, Instant endedAt, String log) {
        static final String OWN_FAILURE = "The command exited with code 1.";

        /** Whether its process is said to have run to its end. */
        boolean exited() {
            return status == Status.SUCCEEDED || (status == Status.FAILED && OWN_FAILURE.equals(reason));
        }

        /** Whether Sluice, and not the job, put an end to it. */
        boolean isLost() {
            return (status == Status.FAILED || status == Status.KILLED) && !exited();
        }

        Attempt with(String text) {
            return new Attempt(id, status, reason, endedAt, text);
        }
    }

    Stream<Attempt> attempts() {
        return jobs.values().stream().flatMap(List::stream);
    }

    Attempt last(String job) {
        List<Attempt> attempts = jobs.get(job);
        return attempts.get(attempts.size() - 1);
    }
}
