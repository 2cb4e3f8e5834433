package dev.sluice.scheduler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.event.RunEvent.RunChange;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.testing.TestLogin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventStreamTest extends EventScenario {
    private final List<StreamReader> opened = new ArrayList<>();

    @AfterEach
    void closeStreams() throws IOException {
        for (StreamReader stream : opened) {
            stream.close();
        }
    }

    private StreamReader connect(String token, String query, String lastId) {
        var stream = new StreamReader(scheduler, token, query, lastId);
        opened.add(stream);
        return stream;
    }

    private StreamReader follow(String query, String lastId) {
        return connect(TestLogin.adminToken(), query, lastId).read();
    }

    @Test
    void aStreamHasEveryChangeFromItsOpeningOnInOrder() {
        upload(CHAIN);
        runChain();
        var stream = follow("?project=" + project, "");

        long run = submit();
        ask(run, "pause");
        ask(run, "unpause");
        executor.fail(executor.begin("a"));
        List<RunChange> heard = awaitEnd(run, stream::changes);

        assertWhole(run, heard);
        assertThat(heard)
                .allMatch(change -> change.run() == run && change.project().equals(project));
        assertThat(heard.stream().map(change -> change.job() + " " + change.status()))
                .containsSubsequence("null RUNNING", "null PAUSED", "null RUNNING", "a FAILED", "null FAILED");
        assertThat(heard).anyMatch(change -> "exit code 3".equals(change.reason()));
    }

    @Test
    void aReaderThatComesBackMissesNothingThoughTheLeaderHasChanged() throws IOException {
        upload(NOTHING);
        var first = follow("?project=" + project, "");
        awaitEnd(runNothing(), first::changes);
        first.close();

        long missed = runNothing();
        restartAt(Scheduler.CLOCK.instant());
        var second = follow("?project=" + project, first.lastId);
        long later = runNothing();

        List<RunChange> heard = awaitEnd(later, second::changes);
        assertThat(heard.stream().map(RunChange::run).distinct()).containsExactly(missed, later);
        assertWhole(missed, heard);
        assertWhole(later, heard);
    }

    @Test
    void aStreamCanBeNarrowedToARunAFlowOrTheRunsOwnEvents() {
        upload(NOTHING);
        var otherFlow = follow("?flow=other&project=" + project, "");
        var runsOnly = follow("?jobs=false&flow=main&project=" + project, "");
        long run = runNothing();
        long next = runNothing();

        List<RunChange> story = awaitEnd(run, follow("?run=" + run, "0")::changes);

        assertWhole(run, story);
        assertThat(story).allMatch(change -> change.run() == run);
        assertThat(awaitEnd(next, runsOnly::changes)).allMatch(change -> change.job() == null);
        assertThat(otherFlow.changes()).isEmpty();
    }

    @Test
    void aReaderHearsOfAProjectOnlyWhileTheyMayReadIt() {
        upload(NOTHING);
        var bo = connect(TestLogin.token("bo"), "", "").read();
        var elsewhere = new Scope(Set.of(Permission.READ), List.of("other"));
        var scoped = connect(TestLogin.token(Identity.of("cy", Permission.ADMIN).limitedTo(elsewhere)), "", "")
                .read();
        var admin = follow("", "");
        awaitEnd(runNothing(), admin::changes);

        letRead("bo");
        var ofProject =
                connect(TestLogin.token("bo"), "?project=" + project, "").read();
        long seen = runNothing();
        awaitEnd(seen, bo::changes);

        letRead();
        eventually().until(() -> ofProject.ended);
        awaitEnd(runNothing(), admin::changes);
        letRead("bo");
        long seenAgain = runNothing();

        assertThat(awaitEnd(seenAgain, bo::changes).stream()
                        .filter(change -> change.project().equals(project))
                        .map(RunChange::run)
                        .distinct())
                .containsExactly(seen, seenAgain);
        assertThat(scoped.changes()).isEmpty();
    }

    @Test
    void whatCannotBeFollowedIsRefusedAtOnce() {
        upload(NOTHING);
        long run = runNothing();

        assertThat(connect(TestLogin.token("bo"), "?project=" + project, "").status())
                .isEqualTo(403);
        assertThat(connect(TestLogin.token("bo"), "?run=" + run, "0").status()).isEqualTo(403);
        assertThat(follow("?project=nowhere", "").status()).isEqualTo(404);
        assertThat(follow("?run=987654321", "").status()).isEqualTo(404);
        assertThat(follow("", "yesterday").status()).isEqualTo(400);
    }

    @Test
    void aReaderThatStallsHoldsUpNobodyAndThenCatchesUp() {
        upload(IntStream.range(0, 6000)
                .mapToObj(i -> "  - {name: %s%d, type: noop}\n".formatted("j".repeat(100), i))
                .collect(joining("", "nodes:\n", "")));
        var stalled = connect(TestLogin.adminToken(), "?project=" + project, "");
        var quick = follow("?jobs=false&project=" + project, "");

        List<Long> runs = List.of(runNothing(), runNothing(), runNothing());
        awaitEnd(runs.get(2), quick::changes);

        stalled.read();
        eventually().until(() -> Long.parseLong("0" + stalled.lastId) >= Long.parseLong(quick.lastId));
        List<RunChange> heard = awaitEnd(runs.get(2), stalled::changes);
        runs.forEach(run -> assertWhole(run, heard));
    }

    @Test
    void aStandbyServesStreamsUpToItsLimitAndEndsThemWhenItStops() {
        upload(NOTHING);
        StreamReader stream;
        try (var standby = new Scheduler(Scheduler.CLOCK, Map.of("sluice.limits.streams", "1"))) {
            scheduler = standby;
            stream = follow("?project=" + project, "");
            long run = submit();

            assertThat(awaitEnd(run, stream::changes)).last().matches(change -> change.status() == Status.SUCCEEDED);
            assertThat(standby.isLeading()).isFalse();
            assertThat(follow("", "").status()).isEqualTo(429);
        }
        eventually().until(() -> stream.ended);
    }
}
