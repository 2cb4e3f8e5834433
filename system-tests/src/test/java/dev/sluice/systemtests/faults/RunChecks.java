package dev.sluice.systemtests.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whether the runs that should exist do, once each, and have ended. */
final class RunChecks {
    private RunChecks() {}

    static Stream<String> lostRuns(Evidence evidence) {
        Map<String, List<Long>> byLabel =
                evidence.runs().values().stream().collect(groupingBy(Account::label, mapping(Account::id, toList())));
        return evidence.acknowledged().entrySet().stream()
                .filter(given -> !List.of(given.getValue()).equals(byLabel.get(given.getKey())))
                .map(given -> "%s was acknowledged as run %s, and its runs are %s"
                        .formatted(given.getKey(), given.getValue(), byLabel.get(given.getKey())));
    }

    static Stream<String> unfinishedRuns(Evidence evidence) {
        return evidence.runs().values().stream()
                .filter(run -> !run.status().isFinal()
                        || run.attempts().anyMatch(attempt -> !attempt.status().isFinal()))
                .map(run -> "run %s is %s, with %s"
                        .formatted(
                                run.id(),
                                run.status(),
                                run.attempts()
                                        .filter(attempt -> !attempt.status().isFinal())
                                        .toList()));
    }

    /** A run's due time is the one that its jobs saw, unless none of them started. */
    static Stream<String> miscountedDueTimes(Evidence evidence) {
        Map<Long, Instant> seen = evidence.starts()
                .collect(toMap(
                        start -> start.attempt().run(),
                        start -> OffsetDateTime.parse(start.detail()).toInstant(),
                        (first, later) -> first));
        return evidence.schedules().stream().flatMap(schedule -> {
            Map<Instant, List<Long>> runs = evidence.runs().values().stream()
                    .filter(run -> run.label().equals(schedule.label()))
                    .collect(groupingBy(run -> seen.getOrDefault(run.id(), run.due()), mapping(Account::id, toList())));
            return Stream.iterate(schedule.first(), due -> !due.isAfter(schedule.last()), due -> due.plusSeconds(1))
                    .filter(due -> runs.getOrDefault(due, List.of()).size() != 1)
                    .map(due ->
                            "the runs of %s that are due at %s are %s".formatted(schedule.label(), due, runs.get(due)));
        });
    }
}
