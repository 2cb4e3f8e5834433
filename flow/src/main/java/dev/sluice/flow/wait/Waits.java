package dev.sluice.flow.wait;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.RunSettings;
import dev.sluice.flow.fault.FixableException;
import dev.sluice.flow.fault.RunFault;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.timetable.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * All nodes that are waiting, each with at most one alarm. All of it is derived from the runs, so a restart moves no
 * timeout. A wait gets a last look before it times out, and so is met by what came while nobody was looking.
 *
 * <p>An answer about a wait that is over changes nothing.
 */
public final class Waits {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofHours(24);
    private static final Duration PATIENCE_WITH_LAST_LOOK = Duration.ofSeconds(30);
    private static final Duration TRY_AGAIN = Duration.ofSeconds(2);
    private static final int FREE_REASONS = 10;
    private static final Duration BETWEEN_REASONS = Duration.ofMinutes(10);

    private record Key(long run, String path) {
        static Key of(Run run, Node node) {
            return new Key(run.settings().id(), node.path());
        }
    }

    private final BiConsumer<Run, Consumer<Run>> tell;
    private final Function<Awaited, Lookout> lookouts;
    private final Map<Key, Wait> waiting = new HashMap<>();
    private final NavigableSet<Wait> alarms =
            new TreeSet<>(Comparator.comparing((Wait wait) -> Objects.requireNonNull(wait.alarm))
                    .thenComparingLong(wait -> wait.number));
    private long count;

    /**
     * @param tell gives a run an event
     * @param lookouts for every kind but a time
     */
    public Waits(BiConsumer<Run, Consumer<Run>> tell, Function<Awaited, Lookout> lookouts) {
        this.tell = tell;
        this.lookouts = lookouts;
    }

    /** Takes on the waits of a run that was stored. */
    public void adopt(Run run, Instant now) {
        run.graph().nodes().stream().filter(run::isWaiting).toList().forEach(node -> follow(run, node, now));
    }

    /** Has to be given every change of every run. */
    public void observe(Run run, Change change) {
        if (change.before().isHeldFor(Hold.Kind.WAIT) || change.after().isHeldFor(Hold.Kind.WAIT)) {
            follow(run, change.node(), change.at());
        }
    }

    public Optional<Wait> find(long run, String path) {
        return Optional.ofNullable(waiting.get(new Key(run, path))).filter(this::isOn);
    }

    /** Whether it has neither ended nor begun again. */
    public boolean isOn(Wait wait) {
        return wait.equals(waiting.get(Key.of(wait.run(), wait.node())))
                && wait.run().isWaiting(wait.node())
                && wait.run().state(wait.node()).attempt() == wait.attempt;
    }

    public Optional<Instant> nextAlarm() {
        return alarms.isEmpty() ? Optional.empty() : Optional.ofNullable(alarms.first().alarm);
    }

    public void act(Instant now) {
        while (hasCome(nextAlarm().orElse(null), now)) {
            Wait wait = alarms.first();
            setAlarm(wait, null);
            RunFault.guard(wait.runId(), () -> wake(wait, now));
        }
    }

    private void wake(Wait wait, Instant now) {
        if (wait.awaited() instanceof Awaited.Time time) {
            lookAtClock(wait, time.until(), now);
        } else if (hasCome(wait.giveUpAt, now)) {
            timeOut(wait, now);
        } else if (isOn(wait)) {
            look(wait, now);
        }
    }

    /** @param remark for the run's journal */
    public void met(Wait wait, Map<String, String> outputs, @Nullable String remark, Instant now) {
        end(wait, Outcome.SUCCEEDED, remark, outputs, now);
    }

    /** It can never be met. */
    public void failed(Wait wait, String why, Instant now) {
        end(wait, Outcome.FAILED, why, Map.of(), now);
    }

    /** @param finding what is lacking; empty if there is no more to say than what the wait is for */
    public void notYet(Wait wait, String finding, Instant now) {
        wait.finding = finding;
        if (hasCome(wait.timeoutAt(), now)) {
            timeOut(wait, now);
            return;
        }
        Duration every = wait.awaited().every();
        wait.giveUpAt = null;
        pause(wait, ObjectUtils.min(every == null ? null : now.plus(every), wait.timeoutAt()), now);
    }

    /** Nothing was found out, for a cause that should soon pass. */
    public void couldNotLook(Wait wait, String why, Instant now) {
        wait.finding = why;
        pause(wait, ObjectUtils.min(now.plus(TRY_AGAIN), wait.giveUpAt), now);
    }

    /** The answer that a check gave. */
    public void checked(Wait wait, AttemptResult result, Instant now) {
        String reason = Objects.requireNonNullElse(result.reason(), "");
        switch (result.outcome()) {
            case SUCCEEDED -> met(wait, result.outputs(), result.reason(), now);
            case LOST, KILLED -> couldNotLook(wait, reason, now);
            default -> notYet(wait, reason, now);
        }
    }

    /** Goes by the node's present state, since the run may be ahead of the change that is being looked at. */
    private void follow(Run run, Node node, Instant now) {
        Wait known = waiting.get(Key.of(run, node));
        if (known != null && isOn(known)) {
            return;
        }
        if (known != null) {
            drop(known);
        }
        if (run.isWaiting(node)) {
            begin(run, node, Objects.requireNonNull(run.state(node).startedAt()), now);
        }
    }

    private void begin(Run run, Node node, Instant startedAt, Instant now) {
        RunSettings settings = run.settings();
        Set<String> own = run.ownKeysOf(node);
        boolean byTheClock = settings.kind() == RunKind.SCHEDULE || settings.kind() == RunKind.CATCH_UP;
        if (own.contains(WaitKeys.TRIGGER) && !byTheClock) {
            endAtOnce(run, node, Outcome.SUCCEEDED, "only a scheduled run waits for it", now);
            return;
        }
        try {
            var properties =
                    JobProperties.of(run.specOf(node, run.state(node).attempt()).layers());
            Awaited awaited = new WaitReader(own, properties::get, settings.dates(), settings.kind(), startedAt).read();
            Duration timeout = node.plan().rules().timeout();
            if (timeout == null && !(awaited instanceof Awaited.Time)) {
                timeout = DEFAULT_TIMEOUT;
            }
            var wait =
                    new Wait(run, node, awaited, startedAt, timeout == null ? null : startedAt.plus(timeout), ++count);
            waiting.put(Key.of(run, node), wait);
            setAlarm(wait, now);
        } catch (FixableException e) {
            endAtOnce(run, node, Outcome.FAILED, StringUtils.capitalize(e.getMessage()), now);
        }
    }

    private void endAtOnce(Run run, Node node, Outcome outcome, String why, Instant now) {
        tell.accept(run, it -> it.waitEnded(node, AttemptResult.of(outcome, now, why), now));
    }

    private void lookAtClock(Wait wait, Instant until, Instant now) {
        Instant end = ObjectUtils.min(until, wait.timeoutAt());
        if (end.isAfter(now)) {
            pause(wait, end, now);
        } else if (end.equals(until)) {
            met(wait, Map.of(), null, now);
        } else {
            timeOut(wait, now);
        }
    }

    private void look(Wait wait, Instant now) {
        Instant timeoutAt = wait.timeoutAt();
        if (wait.giveUpAt == null && timeoutAt != null) {
            wait.giveUpAt = ObjectUtils.max(timeoutAt, now).plus(PATIENCE_WITH_LAST_LOOK);
        }
        setAlarm(wait, wait.giveUpAt);
        lookouts.apply(wait.awaited()).look(wait, now);
    }

    private void pause(Wait wait, @Nullable Instant until, Instant now) {
        if (isOn(wait)) {
            setAlarm(wait, until);
            giveReason(wait, now);
        }
    }

    /** Each new reason is a line in the journal and an event, and a check may print something new every time. */
    private void giveReason(Wait wait, Instant now) {
        String reason = "waiting for " + describe(wait);
        boolean rationed = wait.awaited() instanceof Awaited.Check
                && wait.reasonsGiven >= FREE_REASONS
                && now.isBefore(wait.reasonGivenAt.plus(BETWEEN_REASONS));
        if (!rationed && !reason.equals(wait.run().state(wait.node()).reason())) {
            wait.reasonsGiven++;
            wait.reasonGivenAt = now;
            tell.accept(wait.run(), run -> run.stillWaiting(wait.node(), reason, now));
        }
    }

    private void timeOut(Wait wait, Instant now) {
        Duration length = Duration.between(wait.startedAt(), Objects.requireNonNull(wait.timeoutAt()));
        end(
                wait,
                wait.node().plan().rules().skipOnTimeout() ? Outcome.SKIPPED : Outcome.FAILED,
                "timed out after %s of waiting for %s".formatted(Durations.inWords(length), describe(wait)),
                Map.of(),
                now);
    }

    private static String describe(Wait wait) {
        return wait.awaited().inWords() + (wait.finding.isEmpty() ? "" : ": " + wait.finding);
    }

    private void end(Wait wait, Outcome outcome, @Nullable String why, Map<String, String> outputs, Instant now) {
        if (isOn(wait)) {
            drop(wait);
            var result = new AttemptResult(outcome, wait.startedAt(), now, null, why, outputs);
            tell.accept(wait.run(), run -> run.waitEnded(wait.node(), result, now));
        }
    }

    private void drop(Wait wait) {
        waiting.remove(Key.of(wait.run(), wait.node()));
        setAlarm(wait, null);
        if (!(wait.awaited() instanceof Awaited.Time)) {
            lookouts.apply(wait.awaited()).forget(wait);
        }
    }

    private void setAlarm(Wait wait, @Nullable Instant time) {
        if (wait.alarm != null) {
            alarms.remove(wait);
        }
        wait.alarm = time;
        if (time != null) {
            alarms.add(wait);
        }
    }

    private static boolean hasCome(@Nullable Instant time, Instant now) {
        return time != null && !time.isAfter(now);
    }
}
