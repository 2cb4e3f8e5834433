package dev.sluice.systemtests.faults;

import static dev.sluice.flow.engine.Status.CANCELLED;
import static dev.sluice.flow.engine.Status.FAILED;
import static dev.sluice.flow.engine.Status.RUNNING;
import static dev.sluice.flow.engine.Status.SUCCEEDED;
import static dev.sluice.systemtests.faults.Promise.EVENTS_ARE_IN_ORDER;
import static dev.sluice.systemtests.faults.Promise.EVERY_DUE_TIME_RUNS_ONCE;
import static dev.sluice.systemtests.faults.Promise.EVERY_END_IS_PUBLISHED;
import static dev.sluice.systemtests.faults.Promise.EVERY_JOB_GETS_ITS_ATTEMPTS;
import static dev.sluice.systemtests.faults.Promise.EVERY_RUN_ENDS;
import static dev.sluice.systemtests.faults.Promise.LOGS_ARE_WHOLE;
import static dev.sluice.systemtests.faults.Promise.NO_ACKNOWLEDGED_RUN_IS_LOST;
import static dev.sluice.systemtests.faults.Promise.NO_ATTEMPT_STARTS_TWICE;
import static dev.sluice.systemtests.faults.Promise.NO_JOB_IS_LOST_WITHOUT_A_FAULT;
import static dev.sluice.systemtests.faults.Promise.NO_JOB_STARTS_BEFORE_ITS_GATE_OPENS;
import static dev.sluice.systemtests.faults.Promise.NO_POOL_IS_OVER_ITS_SIZE;
import static dev.sluice.systemtests.faults.Promise.RESULTS_ARE_TRUE;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.faults.Account.Attempt;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Each check can fail: the evidence of a sound trial is spoilt in one way at a time. */
class PromiseTest {
    private static final Instant DUE = Instant.parse("2030-01-02T03:04:05Z");
    private static final UUID RUN = UUID.randomUUID();
    private static final String SILENT = "lost: executor 1 has been silent for 10 s";
    private static final Flow FLOW = new Flow(
            "flow",
            true,
            List.of(
                    new Job("a", List.of(), Rule.DEFAULT, Map.of(Pool.WIDE, 3), 1, 1, 0, 2),
                    new Job("b", List.of("a"), Rule.DEFAULT, Map.of(), 0, 0, 0, 2),
                    new Job("c", List.of(), Rule.DEFAULT, Map.of(Pool.WIDE, 2), 0, 0, 0, 2)));

    private final List<String> ledger = new ArrayList<>(List.of(
            start("a 0"),
            "end 7 a 0 1",
            start("a 1"),
            "end 7 a 1 0",
            start("b 0"),
            start("c 0"),
            "end 7 b 0 0",
            "end 7 c 0 0"));
    private final List<Attempt> attempts = new ArrayList<>(List.of(
            exited("a", 0, FAILED), exited("a", 1, SUCCEEDED), exited("b", 0, SUCCEEDED), exited("c", 0, SUCCEEDED)));
    private final Map<String, Long> acknowledged = new HashMap<>(Map.of("label", 7L));
    private final List<RunEvent> topic =
            new ArrayList<>(List.of(event(1, RUNNING), event(1, RUNNING), event(2, SUCCEEDED)));
    private final List<Outage> outages = new ArrayList<>();
    private final Map<Long, Account> otherRuns = new HashMap<>();
    private Status status = SUCCEEDED;
    private Instant lastDue = DUE;

    @Test
    void soundEvidenceBreaksNothing() {
        assertBroken();
    }

    @Test
    void aRunThatIsGone() {
        acknowledged.put("other", 8L);
        assertBroken(NO_ACKNOWLEDGED_RUN_IS_LOST);
    }

    @Test
    void aRunThatExistsTwice() {
        otherRuns.put(8L, new Account(8, "label", DUE, new Flow("empty", true, List.of()), SUCCEEDED, Map.of()));
        assertBroken(NO_ACKNOWLEDGED_RUN_IS_LOST, EVERY_DUE_TIME_RUNS_ONCE, EVERY_END_IS_PUBLISHED);
    }

    @Test
    void aRunThatGoesOn() {
        status = RUNNING;
        assertBroken(EVERY_RUN_ENDS);
    }

    @Test
    void aDueTimeWithoutARun() {
        lastDue = DUE.plusSeconds(1);
        assertBroken(EVERY_DUE_TIME_RUNS_ONCE);
    }

    @Test
    void aSecondStart() {
        ledger.add(start("b 0"));
        assertBroken(NO_ATTEMPT_STARTS_TWICE);
    }

    @Test
    void aChildBesideItsParent() {
        Collections.swap(ledger, 3, 4);
        assertBroken(NO_JOB_STARTS_BEFORE_ITS_GATE_OPENS);
    }

    @Test
    void aRetryBesideTheAttemptBeforeIt() {
        Collections.swap(ledger, 1, 2);
        assertBroken(NO_JOB_STARTS_BEFORE_ITS_GATE_OPENS, NO_POOL_IS_OVER_ITS_SIZE);
    }

    @Test
    void fiveSlotsOfFour() {
        ledger.add(3, ledger.remove(5));
        assertBroken(NO_POOL_IS_OVER_ITS_SIZE);
    }

    @Test
    void aFailureShownAsASuccess() {
        ledger.set(6, "end 7 b 0 1");
        assertBroken(RESULTS_ARE_TRUE);
    }

    @Test
    void anAttemptThatIsNotShown() {
        ledger.add(start("b 1"));
        assertBroken(RESULTS_ARE_TRUE);
    }

    @Test
    void aJobPassedOverThoughItsGateOpened() {
        ledger.removeIf(line -> line.contains(" b "));
        attempts.set(2, ended("b", 0, CANCELLED, null));
        assertBroken(EVERY_JOB_GETS_ITS_ATTEMPTS);
    }

    @Test
    void aRetryTooMany() {
        ledger.addAll(List.of(start("b 1"), "end 7 b 1 0"));
        attempts.add(exited("b", 1, SUCCEEDED));
        assertBroken(EVERY_JOB_GETS_ITS_ATTEMPTS);
    }

    @Test
    void aLossIsExplainedOnlyByARecentFaultOfAnExecutorThatFellSilent() {
        attempts.set(2, ended("b", 0, FAILED, SILENT));
        outages.add(new Outage(null, "executor-2", DUE.minusSeconds(10), DUE));
        outages.add(new Outage(null, "executor-1", DUE.minusSeconds(90), DUE.minusSeconds(60)));
        assertBroken(NO_JOB_IS_LOST_WITHOUT_A_FAULT);

        outages.add(new Outage(null, "executor-1", DUE.minusSeconds(10), DUE));
        assertBroken();

        attempts.set(2, ended("b", 0, FAILED, "lost: executor 1 no longer knows it"));
        assertBroken(NO_JOB_IS_LOST_WITHOUT_A_FAULT);
    }

    @Test
    void aLogWithAHoleOrWithoutItsEnd() {
        attempts.set(2, attempts.get(2).with("hello 7 b 0\n2\nbye 7 b 0\n"));
        assertBroken(LOGS_ARE_WHOLE);

        attempts.set(2, attempts.get(2).with(null));
        assertBroken(LOGS_ARE_WHOLE);
    }

    @Test
    void anEventAheadOfItsTurn() {
        Collections.reverse(topic);
        assertBroken(EVENTS_ARE_IN_ORDER);
    }

    @Test
    void aNumberThatTwoEventsShare() {
        topic.add(event(1, Status.QUEUED));
        assertBroken(EVENTS_ARE_IN_ORDER);
    }

    @Test
    void anEndThatNobodyIsToldOf() {
        topic.remove(2);
        assertBroken(EVERY_END_IS_PUBLISHED);
    }

    private void assertBroken(Promise... expected) {
        var runs = new HashMap<>(otherRuns);
        runs.put(
                7L,
                new Account(
                        7,
                        "label",
                        DUE,
                        FLOW,
                        status,
                        attempts.stream()
                                .collect(groupingBy(attempt -> attempt.id().job()))));
        var evidence = new Evidence(
                Deed.parse(ledger),
                runs,
                acknowledged,
                List.of(new Ticker.Span("label", DUE, lastDue)),
                outages,
                Map.of(1L, "executor-1", 2L, "executor-2"),
                Duration.ofSeconds(10),
                List.of(),
                topic);

        assertThat(Promise.brokenIn(evidence).keySet()).containsExactly(expected);
    }

    private static String start(String attempt) {
        return "start 7 " + attempt + " " + DUE;
    }

    private static Attempt exited(String job, int number, Status status) {
        Attempt attempt = ended(job, number, status, status == FAILED ? Attempt.OWN_FAILURE : null);
        return attempt.with(FLOW.job(job).log(attempt.id()));
    }

    private static Attempt ended(String job, int number, Status status, String reason) {
        return new Attempt(new AttemptId(7, job, number), status, reason, DUE, null);
    }

    private static RunEvent event(int number, Status status) {
        return RunEvent.of(
                RUN, DUE, new RunEvent.RunChange("project", "flow", 7, "label", DUE, number, null, null, status, null));
    }
}
