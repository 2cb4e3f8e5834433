package dev.sluice.systemtests.faults;

import static java.util.stream.Collectors.toMap;

import dev.sluice.flow.engine.Status;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether anything started when it must not, by the order of the ledger's lines. */
final class OrderChecks {
    private OrderChecks() {}

    static Stream<String> repeatedStarts(Evidence evidence) {
        var started = new HashSet<AttemptId>();
        return evidence.starts()
                .filter(start -> !started.add(start.attempt()))
                .map(start -> "attempt %s started again on line %s".formatted(start.attempt(), start.place()));
    }

    /** The gate of a retry includes the end of the attempts before it. */
    static Stream<String> earlyStarts(Evidence evidence) {
        Map<AttemptId, Integer> lastHeard =
                evidence.countedDeeds().collect(toMap(Deed::attempt, Deed::place, Math::max));
        return evidence.starts()
                .filter(start -> evidence.find(start.attempt()).isPresent())
                .filter(start -> !isOpen(evidence.runs().get(start.attempt().run()), start, lastHeard))
                .map(start -> "attempt %s started too early, on line %s".formatted(start.attempt(), start.place()));
    }

    private static boolean isOpen(Account run, Deed start, Map<AttemptId, Integer> lastHeard) {
        Job job = run.flow().job(start.attempt().job());
        List<Status> parents = job.parents().stream()
                .map(run::last)
                .map(last ->
                        areOver(last.id(), last.id().number() + 1, start, lastHeard) ? last.status() : Status.RUNNING)
                .toList();
        return job.rule().opensFor(parents)
                && areOver(start.attempt(), start.attempt().number(), start, lastHeard);
    }

    /** Whether so many first attempts of a job had written their last line before this one. */
    private static boolean areOver(AttemptId job, int attempts, Deed line, Map<AttemptId, Integer> lastHeard) {
        return IntStream.range(0, attempts)
                .mapToObj(number -> new AttemptId(job.run(), job.job(), number))
                .allMatch(attempt -> lastHeard.getOrDefault(attempt, 0) < line.place());
    }

    static Stream<String> overfullPools(Evidence evidence) {
        var used = new EnumMap<Pool, Integer>(Pool.class);
        var breaches = new ArrayList<String>();
        evidence.countedDeeds()
                .forEach(deed -> evidence.jobOf(deed.attempt()).pools().forEach((pool, slots) -> {
                    int now = used.merge(pool, deed.isStart() ? slots : -slots, Integer::sum);
                    if (deed.isStart() && now > pool.size) {
                        breaches.add("attempt %s took pool %s to %s of %s slots, on line %s"
                                .formatted(deed.attempt(), pool, now, pool.size, deed.place()));
                    }
                }));
        return breaches.stream();
    }
}
