package dev.sluice.flow.wait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Overrides;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.RunSettings;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.flow.timetable.RunDates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitsTest implements Lookout {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    /** 23:00 in Berlin, on the night that its clocks go forward. */
    private static final Instant DUE = Instant.parse("2026-03-28T22:00:00Z");

    @TempDir
    Path folder;

    private final List<Wait> asked = new ArrayList<>();
    private final List<Wait> forgotten = new ArrayList<>();
    private Waits waits = new Waits((run, event) -> event.accept(run), awaited -> this);
    private RunKind kind = RunKind.SCHEDULE;
    private Instant now = DUE;
    private Run run;

    @Override
    public void look(Wait wait, Instant at) {
        asked.add(wait);
    }

    @Override
    public void forget(Wait wait) {
        forgotten.add(wait);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            10m                       ; 2026-03-28T22:10:00Z
            3 days                    ; 2026-03-31T22:00:00Z
            23:30                     ; 2026-03-28T22:30:00Z
            6:30                      ; 2026-03-29T04:30:00Z
            02:30                     ; 2026-03-29T01:30:00Z
            2026-03-29 12:00          ; 2026-03-29T10:00:00Z
            2026-03-29T12:00:00+08:00 ; 2026-03-29T04:00:00Z
            ${run.due|+90m}           ; 2026-03-28T23:30:00Z
            """)
    void aTimeIsMetAtThatMomentWithNoAlarmBefore(String time, Instant moment) throws IOException {
        start("config: {time: '" + time + "'}");

        assertThat(waits.nextAlarm()).contains(moment);
        advanceTo(moment.minusMillis(1));
        assertThat(state().status()).isEqualTo(Status.RUNNING);
        advanceTo(moment);
        assertThat(run.status()).isEqualTo(Status.SUCCEEDED);
        assertThat(waits.nextAlarm()).isEmpty();
    }

    @Test
    void aRunByHandForAPastDateDoesNotWaitForTomorrowsTimeOfDay() throws IOException {
        kind = RunKind.MANUAL;
        now = DUE.plus(Duration.ofDays(5));
        start("config: {time: '06:30'}");

        assertThat(run.status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aCheckIsRepeatedFromItsEndAndWhatItFoundIsTheReason() throws IOException {
        start("config: {file: /data/ready, every: 5s}");
        advanceBy(20);
        assertThat(asked).hasSize(1);

        answer(Outcome.FAILED, "/data/ready does not exist");
        assertThat(state().reason()).isEqualTo("waiting for the file check to pass: /data/ready does not exist");
        assertThat(waits.nextAlarm()).contains(DUE.plusSeconds(25));

        advanceBy(5);
        waits.checked(asked.remove(0), new AttemptResult(Outcome.SUCCEEDED, now, now, 0, null, Map.of("n", "3")), now);
        settle();
        assertThat(state().outputs()).containsEntry("n", "3");
        assertThat(state().startedAt()).isEqualTo(DUE);
    }

    @Test
    void aRestartDoesNotMoveTheTimeoutAndRetriesDoNotApply() throws IOException {
        start("timeout: 120s, config: {file: x, every: 50s, retries: 3}");
        advanceBy(90);
        restart();
        answer(Outcome.FAILED, "not there");

        advanceBy(30);
        answer(Outcome.FAILED, "still not there");

        assertThat(run.status()).isEqualTo(Status.FAILED);
        assertThat(state().attempt()).isZero();
        assertThat(state().endedAt()).isEqualTo(DUE.plusSeconds(120));
        assertThat(state().reason())
                .isEqualTo("timed out after 2 minutes of waiting for the file check to pass: still not there");
    }

    @Test
    void whatCameDuringAnOutageThatOutlastedTheTimeoutStillCounts() throws IOException {
        start("config: {file: x}");
        now = DUE.plus(Duration.ofHours(30));
        restart();

        answer(Outcome.LOST, "no executor is answering");
        advanceBy(2);
        answer(Outcome.SUCCEEDED, null);

        assertThat(run.status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aWaitWhoseLastLookIsNeverAnsweredTimesOutAllTheSameAndMayBeSkipped() throws IOException {
        start("onTimeout: skip, config: {file: x}");

        advanceTo(DUE.plus(Duration.ofHours(24)).plusSeconds(30));

        assertThat(state().status()).isEqualTo(Status.SKIPPED);
        assertThat(run.status()).isEqualTo(Status.SUCCEEDED);
        assertThat(forgotten).isEqualTo(asked);
    }

    @Test
    void anAnswerForAKilledAttemptDoesNotEndTheNext() throws IOException {
        start("config: {approval: Ship}");
        Wait first = asked.remove(0);
        run.kill("killed by ana", now);
        settle();
        assertThat(forgotten).containsExactly(first);
        assertThat(waits.nextAlarm()).isEmpty();

        advanceBy(60);
        run.reopen(now);
        run.begin(now);
        settle();
        waits.met(first, Map.of(), null, now);

        assertThat(state().status()).isEqualTo(Status.RUNNING);
        assertThat(asked).singleElement().returns(now.plus(Duration.ofHours(24)), Wait::timeoutAt);
    }

    @Test
    void aReferenceCannotLeadAWaitToSluicesOwnTopics() throws IOException {
        start("config: {topic: '${name}', name: sluice.tasks}");

        assertThat(state().status()).isEqualTo(Status.FAILED);
        assertThat(state().reason()).startsWith("The topic sluice.tasks is Sluice's or Kafka's own");
        assertThat(asked).isEmpty();
    }

    @Test
    void aCheckThatAlwaysSaysSomethingNewChangesTheReasonOnlyNowAndThen() throws IOException {
        start("config: {file: x, every: 60s}");
        var reasons = new HashSet<String>();

        for (int minute = 0; minute < 60; minute++) {
            answer(Outcome.FAILED, "minute " + minute);
            reasons.add(state().reason());
            advanceBy(60);
        }

        assertThat(reasons).hasSize(15);
        assertThat(state().reason()).endsWith("minute 59");
    }

    @Test
    void aFailureElsewhereCancelsTheWaitingItemsOfAForEachAndThoseYetToBegin() throws IOException {
        startFlow("""
                nodes:
                  - {name: w, type: wait, timeout: 60s, config: {time: 1h}}
                  - {name: each, type: wait, forEach: [a, b, c], concurrency: 2, config: {time: 1h}}
                """);
        assertThat(run.graph().find("each").orElseThrow().members())
                .filteredOn(run::isWaiting)
                .hasSize(2);

        advanceBy(60);

        assertThat(run.status()).isEqualTo(Status.FAILED);
        assertThat(run.graph().find("each").orElseThrow().members())
                .map(item -> run.state(item).status())
                .containsOnly(Status.CANCELLED);
    }

    private void start(String keys) throws IOException {
        startFlow("nodes: [{name: w, type: wait, " + keys + "}]");
    }

    private void startFlow(String flow) throws IOException {
        Files.writeString(folder.resolve("f.flow"), flow);
        ProjectPlan plan =
                new ProjectLoader(Set.of(), Limits.DEFAULTS).load(folder).plan();
        Instant start = DUE.minus(Duration.ofDays(1));
        var settings = new RunSettings(
                1,
                UUID.randomUUID(),
                "f",
                "ana",
                kind,
                new RunDates(start, start, DUE, now, BERLIN, null),
                new RunSettings.Project(1, "p", 1, "ana", DUE),
                new RunSettings.Server(BERLIN, null, false, Limits.DEFAULTS.jobs()),
                Map.of(),
                Map.of(),
                Set.of(),
                FailureAction.FINISH_CURRENT);
        run = new Run(new Graph(plan, plan.flows().get("f")), settings, Overrides.NONE, Map.of());
        run.begin(now);
        settle();
    }

    private void restart() {
        var stored = new HashMap<String, NodeState>();
        run.graph().nodes().forEach(node -> stored.put(node.path(), run.state(node)));
        run = new Run(run.graph(), run.settings(), Overrides.NONE, stored);
        asked.clear();
        waits = new Waits((it, event) -> event.accept(it), awaited -> this);
        waits.adopt(run, now);
        settle();
    }

    private void answer(Outcome outcome, String reason) {
        waits.checked(asked.remove(0), AttemptResult.of(outcome, now, reason), now);
        settle();
    }

    private void advanceBy(int seconds) {
        advanceTo(now.plusSeconds(seconds));
    }

    private void advanceTo(Instant time) {
        now = time;
        settle();
    }

    private void settle() {
        run.takeChanges().forEach(change -> waits.observe(run, change));
        waits.act(now);
        run.takeChanges().forEach(change -> waits.observe(run, change));
    }

    private NodeState state() {
        return run.state(run.graph().find("w").orElseThrow());
    }
}
