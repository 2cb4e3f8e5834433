package dev.sluice.systemtests.faults;

import static java.util.stream.Collectors.toMap;

import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.faults.Account.Attempt;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether what Sluice says of each job is what the job did. */
final class JobChecks {
    private static final Pattern SILENCE = Pattern.compile("lost: executor (\\d+) has been silent");
    /** Silence is counted only while the leader hears itself, so other faults can stretch it. */
    private static final int STRETCH = 3;

    private JobChecks() {}

    static Stream<String> untrueResults(Evidence evidence) {
        Map<AttemptId, String> exits = evidence.ledger().stream()
                .filter(deed -> !deed.isStart())
                .collect(toMap(Deed::attempt, Deed::detail, (first, repeat) -> first));
        Stream<String> invented = evidence.attempts()
                .filter(Attempt::exited)
                .filter(attempt -> !(attempt.status() == Status.SUCCEEDED ? "0" : "1").equals(exits.get(attempt.id())))
                .map(attempt -> "attempt %s is %s, and its exit code was %s"
                        .formatted(attempt.id(), attempt.status(), exits.get(attempt.id())));
        Stream<String> hidden = evidence.starts()
                .map(Deed::attempt)
                .filter(id -> evidence.find(id)
                        .filter(attempt -> attempt.exited() || attempt.isLost())
                        .isEmpty())
                .map(id -> "attempt %s ran, and is shown as %s".formatted(id, evidence.find(id)));
        return Stream.concat(invented, hidden);
    }

    static Stream<String> miscountedAttempts(Evidence evidence) {
        return evidence.runs().values().stream()
                .flatMap(run -> run.flow().jobs().stream()
                        .filter(job -> !gotItsAttempts(run, job))
                        .map(job -> "%s ended with %s".formatted(job, run.last(job.name()))));
    }

    private static boolean gotItsAttempts(Account run, Job job) {
        Attempt last = run.last(job.name());
        List<Status> parents =
                job.parents().stream().map(parent -> run.last(parent).status()).toList();
        boolean abandoned = run.attempts()
                .anyMatch(attempt -> String.valueOf(attempt.reason()).contains("the files of the run"));
        if (last.id().number() > job.retries()) {
            return false;
        }
        return abandoned
                || !last.status().isFinal()
                || !job.rule().opensFor(parents)
                || last.status() == Status.SUCCEEDED
                || (last.status() == Status.FAILED && last.id().number() == job.retries());
    }

    /** No fault here ends a job's process, so the only fair cause is the silence of an executor that was just hit. */
    static Stream<String> unexplainedLosses(Evidence evidence) {
        return evidence.attempts()
                .filter(attempt -> attempt.isLost() && !isExplained(attempt, evidence))
                .map(attempt ->
                        "attempt %s ended at %s: %s".formatted(attempt.id(), attempt.endedAt(), attempt.reason()));
    }

    private static boolean isExplained(Attempt lost, Evidence evidence) {
        Optional<String> silent = SILENCE.matcher(String.valueOf(lost.reason()))
                .results()
                .map(match -> evidence.executors().get(Long.valueOf(match.group(1))))
                .findFirst();
        Instant since = lost.endedAt().minus(evidence.lossTime().multipliedBy(STRETCH));
        return evidence.outages().stream()
                .filter(outage -> silent.equals(Optional.of(outage.member())))
                .anyMatch(outage -> outage.began().isBefore(lost.endedAt())
                        && outage.ended().isAfter(since));
    }

    static Stream<String> damagedLogs(Evidence evidence) {
        return evidence.attempts()
                .filter(Attempt::exited)
                .filter(attempt -> attempt.log() == null
                        || !attempt.log()
                                .replaceAll("(?m)^\\[sluice].*\n", "")
                                .equals(evidence.jobOf(attempt.id()).log(attempt.id())))
                .map(attempt -> "the log of attempt %s is %.200s".formatted(attempt.id(), attempt.log()));
    }
}
