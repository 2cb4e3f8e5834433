package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.faults.Patience.inBackground;
import static dev.sluice.systemtests.faults.Patience.outlast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.run.RunCount;
import dev.sluice.systemtests.faults.Account.Attempt;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Cluster;
import dev.sluice.systemtests.fixture.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/**
 * Runs a {@link Workload} and two {@link Ticker}s through a series of faults, and then checks every {@link Promise}. The
 * seed decides the flows and the faults; how they meet in time is up to the machine.
 */
final class Trial {
    private static final int USERS = 2;
    private static final int FAULTS_AT_ONCE = 3;

    private final Cluster cluster;
    private final Api api;
    private final Ledger ledger;
    private final Duration lossTime;
    private final Workload workload;
    private final Saboteur saboteur;
    private volatile boolean over;

    Trial(Cluster cluster, Api api, Ledger ledger, Duration lossTime) {
        this.cluster = cluster;
        this.api = api;
        this.ledger = ledger;
        this.lossTime = lossTime;
        this.workload = new Workload(api, ledger);
        this.saboteur = new Saboteur(cluster);
    }

    static String[] clusterOptions(Duration lossTime) {
        return new String[] {
            "--schedulers", "2", "--executors", "3", "--set", "sluice.scheduler.executor-timeout=" + lossTime
        };
    }

    /** @param jobsPerFault each fault waits its turn until so many more jobs have started */
    void keepsEveryPromise(List<Fault> faults, int jobsPerFault, Random random) {
        Map<Long, String> executors = cluster.executors(api);
        workload.submit(Flow.crowd(faults.size()));
        List<Ticker> tickers = List.of(Ticker.start(api, workload, true), Ticker.start(api, workload, false));
        List<CompletableFuture<Void>> users = random.longs(USERS)
                .mapToObj(seed -> inBackground(() -> workload.submitUntil(() -> over, new Random(seed))))
                .toList();
        try {
            inflict(faults, jobsPerFault);
        } finally {
            over = true;
            ledger.open(Job.HURRY);
        }
        users.forEach(CompletableFuture::join);
        List<Ticker.Span> schedules = tickers.stream().map(Ticker::stop).toList();

        allowFor(
                "every run to end",
                () -> api.get(RunCount.class, "/runs/count?unfinished=true").count() == 0);
        Map<Long, Account> runs = new Accounts(api, workload).read();
        List<Long> ended = runs.values().stream()
                .filter(run -> run.status().isFinal())
                .map(Account::id)
                .toList();
        allowFor(
                "the last events",
                () -> EventChecks.endsIn(saboteur.publishedEvents()).keySet().containsAll(ended));
        var evidence = new Evidence(
                Deed.parse(ledger.entries()),
                runs,
                workload.acknowledged(),
                schedules,
                saboteur.outages(),
                executors,
                lossTime,
                saboteur.wipedTopics(),
                saboteur.publishedEvents());
        summarize(evidence);
        assertThat(Promise.brokenIn(evidence)).as("broken promises").isEmpty();
    }

    private void inflict(List<Fault> faults, int jobsPerFault) {
        var taken = new AtomicInteger();
        Runnable lane = () -> {
            for (int number = taken.incrementAndGet(); number <= faults.size(); number = taken.incrementAndGet()) {
                long jobs = (long) number * jobsPerFault;
                outlast("the start of job " + jobs)
                        .pollInterval(Duration.ofSeconds(1))
                        .until(() -> jobsStarted() >= jobs);
                System.out.println("Fault " + number + ": " + saboteur.inflict(faults.get(number - 1)));
            }
        };
        // After a failure the other lanes repair the faults that they have begun, and take no more.
        CompletableFuture.allOf(Stream.generate(
                                () -> inBackground(lane).whenComplete((done, failure) -> taken.set(faults.size())))
                        .limit(FAULTS_AT_ONCE)
                        .toArray(CompletableFuture[]::new))
                .join();
    }

    private long jobsStarted() {
        return ledger.entries().stream().filter(Deed.FIRST_START).count();
    }

    /** If it does not come about, the checks say what is missing. */
    private static void allowFor(String what, Callable<Boolean> condition) {
        try {
            outlast(what).until(condition);
        } catch (ConditionTimeoutException e) {
            System.out.println("Gave up waiting for " + what);
        }
    }

    private void summarize(Evidence evidence) {
        System.out.printf(
                "%s %d faults; %d runs, %d of them submitted; %d jobs started, in %d attempts; %d attempts lost; %d events%n",
                Instant.now(),
                evidence.outages().size(),
                evidence.runs().size(),
                evidence.acknowledged().size(),
                jobsStarted(),
                evidence.starts().count(),
                evidence.attempts().filter(Attempt::isLost).count(),
                evidence.topic().size());
    }
}
