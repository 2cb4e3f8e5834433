package dev.sluice.systemtests.faults;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.systemtests.faults.Account.Attempt;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that a trial leaves to be judged.
 *
 * @param acknowledged the id that each submitted label was given
 * @param executors the members' names, by the numbers that Sluice gave them
 * @param wipedTopics what the topic of events held before each time that Kafka was wiped
 * @param topic what it holds in the end
 */
record Evidence(
        List<Deed> ledger,
        Map<Long, Account> runs,
        Map<String, Long> acknowledged,
        List<Ticker.Span> schedules,
        List<Outage> outages,
        Map<Long, String> executors,
        Duration lossTime,
        List<List<RunEvent>> wipedTopics,
        List<RunEvent> topic) {

    Stream<Attempt> attempts() {
        return runs.values().stream().flatMap(Account::attempts);
    }

    Stream<Deed> starts() {
        return ledger.stream().filter(Deed::isStart);
    }

    Optional<Attempt> find(AttemptId id) {
        return Optional.ofNullable(runs.get(id.run())).stream()
                .flatMap(Account::attempts)
                .filter(attempt -> attempt.id().equals(id))
                .findFirst();
    }

    Job jobOf(AttemptId id) {
        return runs.get(id.run()).flow().job(id.job());
    }

    /** Without those of lost attempts, which may run on beside whatever takes their place. */
    Stream<Deed> countedDeeds() {
        return ledger.stream()
                .filter(deed -> find(deed.attempt())
                        .filter(attempt -> !attempt.isLost())
                        .isPresent());
    }
}
