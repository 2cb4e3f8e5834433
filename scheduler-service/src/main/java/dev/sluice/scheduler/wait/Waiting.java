package dev.sluice.scheduler.wait;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Lookout;
import dev.sluice.flow.wait.Waits;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Keeps {@link Waits} up with the runs, and leaves each kind to its {@link Watch}. */
final class Waiting implements Duty {
    @Component
    record Factory() implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Waiting(term, now);
        }
    }

    final Waits waits;
    private final Term term;

    private Waiting(Term term, Instant now) {
        this.term = term;
        this.waits = new Waits(
                (run, event) -> term.tell(term.find(run.settings().id()).orElseThrow(), event), this::watchFor);
        term.forEachRun(run -> waits.adopt(run.run(), now));
    }

    private Lookout watchFor(Awaited awaited) {
        return term.duties(Watch.class)
                .filter(watch -> watch.isFor(awaited))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public Optional<Instant> nextAlarm() {
        return waits.nextAlarm();
    }

    @Override
    public void act(Instant now) {
        waits.act(now);
    }

    @Override
    public void observe(LiveRun run, Change change) {
        waits.observe(run.run(), change);
    }
}
