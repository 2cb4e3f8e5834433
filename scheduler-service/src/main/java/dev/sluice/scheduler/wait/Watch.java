package dev.sluice.scheduler.wait;

import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Lookout;
import dev.sluice.flow.wait.Wait;
import dev.sluice.flow.wait.Waits;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;

/** The duty that sees to one kind of wait. */
public abstract class Watch<T extends Awaited> implements Duty, Lookout {
    protected final Term term;
    private final Class<T> kind;

    protected Watch(Term term, Class<T> kind) {
        this.term = term;
        this.kind = kind;
    }

    final boolean isFor(Awaited awaited) {
        return kind.isInstance(awaited);
    }

    protected final T awaitedBy(Wait wait) {
        return kind.cast(wait.awaited());
    }

    protected final LiveRun runOf(Wait wait) {
        return term.find(wait.runId()).orElseThrow();
    }

    protected final Waits waits() {
        return term.duty(Waiting.class).waits;
    }
}
