package dev.sluice.scheduler.deadline;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.Node;
import dev.sluice.scheduler.alert.Alerts;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.stereotype.Component;

/** Sets an alarm when a run or an attempt starts to count against a limit, and takes it away when that ends. */
final class Deadlines implements Duty {
    private static final Write MISSED = Write.insertInto("missed_deadline", "on conflict do nothing");

    /** How long a new leader gives executors to say what has ended meanwhile. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private record Missed(long runId, String key) {}

    private record Subject(LiveRun run, Node node) {}

    private record Alarm(Subject subject, TimeLimit limit) {}

    @Component
    record Factory(Rows rows) implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            String query = "select run_id, key from missed_deadline join run on run.id = run_id where ended_at is null";
            return new Deadlines(term, new HashSet<>(rows.list(Missed.class, query)), now);
        }
    }

    private final Term term;
    private final Map<Subject, List<Alarm>> bySubject = new HashMap<>();
    private final NavigableSet<Alarm> alarms =
            new TreeSet<>(Comparator.comparing((Alarm alarm) -> alarm.limit().time())
                    .thenComparingLong(alarm -> alarm.subject().run().id())
                    .thenComparing(alarm -> alarm.limit().key()));

    /** Those whose time has come, but whose run may have met them while nobody was leading. */
    private final Set<Alarm> inDoubt = new HashSet<>();

    private final Instant patientUntil;

    private Deadlines(Term term, Set<Missed> actedOn, Instant now) {
        this.term = term;
        this.patientUntil = now.plus(PATIENCE);
        term.forEachRun(run -> adopt(run, actedOn));
    }

    private void adopt(LiveRun run, Set<Missed> actedOn) {
        for (Node node : run.run().graph().nodes()) {
            var subject = new Subject(run, node);
            NodeState state = run.run().state(node);
            if (!state.status().isFinal()) {
                var limits = new ArrayList<>(node.isRoot() ? TimeLimit.ofRun(run.row(), rulesOf(run)) : List.of());
                limits.addAll(state.status() == Status.QUEUED ? List.of() : fromStart(subject, state));
                limits.removeIf(limit -> actedOn.contains(new Missed(run.id(), limit.key())));
                set(subject, limits);
            }
        }
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (!change.isNewStatus()) {
            return;
        }
        var subject = new Subject(run, change.node());
        Status before = change.before().status();
        Status after = change.after().status();
        if (change.node().isRoot() && before == Status.READY) {
            set(subject, TimeLimit.ofRun(run.row(), rulesOf(run)));
        }
        if (after == Status.RUNNING && (before == Status.READY || before == Status.QUEUED)) {
            set(subject, fromStart(subject, change.after()));
        }
        if (after.isFinal()) {
            // The run is ahead of this change, so an attempt that is to be retried is queued again already.
            boolean failedForGood = run.run().state(change.node()).status().isBad();
            for (Alarm alarm : Objects.requireNonNullElse(bySubject.remove(subject), List.<Alarm>of())) {
                if (alarms.remove(alarm) || inDoubt.remove(alarm)) {
                    judgeEnd(alarm, change.after(), failedForGood);
                }
            }
        }
    }

    private void judgeEnd(Alarm alarm, NodeState end, boolean failedForGood) {
        TimeLimit limit = alarm.limit();
        if (end.endedAt() != null && end.endedAt().isAfter(limit.time())) {
            alert(alarm, "ended %s, but later than %s".formatted(end.status(), limit.inWords()));
        } else if (limit.rule().success() && failedForGood) {
            // There is no need to wait for the time to know that this one is missed.
            alert(alarm, "ended %s, and so misses %s".formatted(end.status(), limit.inWords()));
        }
    }

    private static List<TimeLimit> fromStart(Subject subject, NodeState state) {
        Instant startedAt = state.startedAt();
        LiveRun run = subject.run();
        if (startedAt == null) {
            return List.of();
        }
        if (subject.node().isRoot()) {
            return TimeLimit.ofBegunRun(run.row(), rulesOf(run), startedAt);
        }
        return TimeLimit.ofAttempt(run.row(), subject.node(), state, startedAt);
    }

    private static FlowRules rulesOf(LiveRun run) {
        return run.run().graph().flow().rules();
    }

    private void set(Subject subject, List<TimeLimit> limits) {
        for (TimeLimit limit : limits) {
            var alarm = new Alarm(subject, limit);
            alarms.add(alarm);
            bySubject.computeIfAbsent(subject, key -> new ArrayList<>()).add(alarm);
        }
    }

    @Override
    public Optional<Instant> nextAlarm() {
        return alarms.isEmpty()
                ? Optional.empty()
                : Optional.of(alarms.first().limit().time());
    }

    @Override
    public void act(Instant now) {
        alarms.addAll(inDoubt);
        inDoubt.clear();
        while (!alarms.isEmpty() && !alarms.first().limit().time().isAfter(now)) {
            Alarm alarm = alarms.first();
            alarms.remove(alarm);
            if (now.isBefore(patientUntil) && term.awaitsNewsOf(alarm.subject().run())) {
                inDoubt.add(alarm);
            } else {
                miss(alarm, now);
            }
        }
    }

    private void miss(Alarm alarm, Instant now) {
        LiveRun run = alarm.subject().run();
        Node node = alarm.subject().node();
        var missed = new Missed(run.id(), alarm.limit().key());
        term.write(MISSED, missed, missed);

        NodeState state = run.run().state(node);
        String waiting = state.hold() == null ? "" : " (" + state.reason() + ")";
        alert(
                alarm,
                "is still %s%s, and so has missed %s"
                        .formatted(state.status(), waiting, alarm.limit().inWords()));
        if (alarm.limit().rule().kill()) {
            String why = "it ran past " + alarm.limit().inWords();
            term.tell(run, live -> live.killJob(node, why, now));
        }
    }

    private void alert(Alarm alarm, String what) {
        var rule = alarm.limit().rule();
        if (rule.alert()) {
            String who = rule.job() == null ? "The run " : "Job " + rule.job() + " ";
            term.duty(Alerts.class)
                    .deadlineMissed(alarm.subject().run(), rule.job(), who + what + ".", rule.recipients());
        }
    }
}
