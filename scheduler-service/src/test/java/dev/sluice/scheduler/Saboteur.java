package dev.sluice.scheduler;

import dev.sluice.flow.engine.Change;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import java.time.Instant;
import java.util.function.BiPredicate;

/** A duty with whatever bug a test gives it. */
final class Saboteur implements Duty.Factory, Duty {
    volatile BiPredicate<LiveRun, Change> failsOver = (run, change) -> false;
    volatile boolean failsToAct;

    @Override
    public Duty begin(Term term, Instant now) {
        return this;
    }

    @Override
    public void act(Instant now) {
        if (failsToAct) {
            throw new IllegalStateException("a planted bug");
        }
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (failsOver.test(run, change)) {
            throw new IllegalStateException("a planted bug");
        }
    }
}
