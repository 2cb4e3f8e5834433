package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.event.RunEvent.RunChange;
import dev.sluice.contracts.project.Grant;
import dev.sluice.flow.engine.Status;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

abstract class EventScenario extends SchedulerScenario {
    /** The scheduler ends such a run by itself. */
    static final String NOTHING = "nodes: [{name: a, type: noop}]";

    void letRead(String... users) {
        grants = Stream.of(users)
                .map(user -> new Grant(Grant.Kind.USER, user, List.of(Permission.READ)))
                .toList();
        deliver();
    }

    long runChain() {
        long run = submit();
        executor.succeed(executor.begin("a"));
        executor.succeed(executor.begin("b"));
        return awaitStatus(run, Status.SUCCEEDED).id();
    }

    long runNothing() {
        return awaitStatus(submit(), Status.SUCCEEDED).id();
    }

    static boolean isEndOf(long run, RunChange change) {
        return change.run() == run && change.job() == null && change.status().isFinal();
    }

    /** All that has been heard by the time that the run's end has. */
    static List<RunChange> awaitEnd(long run, Supplier<List<RunChange>> heard) {
        return eventually().until(heard::get, all -> all.stream().anyMatch(change -> isEndOf(run, change)));
    }

    /** As many as the run's journal has lines, numbered from 1. */
    void assertWhole(long run, List<RunChange> heard) {
        int count = (int) journal(run, 0, 8 << 20).text().lines().count();
        assertThat(heard.stream()
                        .filter(change -> change.run() == run)
                        .map(RunChange::number)
                        .toList())
                .isEqualTo(IntStream.rangeClosed(1, count).boxed().toList());
    }
}
