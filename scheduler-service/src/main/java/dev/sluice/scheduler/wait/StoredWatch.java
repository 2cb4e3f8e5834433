package dev.sluice.scheduler.wait;

import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Wait;
import dev.sluice.scheduler.loop.Term;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * A watch that has to read the database. It does so once the present batch is stored, so that it misses nothing, and
 * for only a moment of each turn, so that thousands of waits hold up no job.
 */
public abstract class StoredWatch<T extends Awaited> extends Watch<T> {
    private static final Duration SHARE_OF_A_TURN = Duration.ofMillis(20);

    private final Set<Wait> toLookUp = new LinkedHashSet<>();

    protected StoredWatch(Term term, Class<T> kind) {
        super(term, kind);
    }

    protected abstract void lookUp(Wait wait, Instant now);

    protected final void lookUpSoon(Wait wait) {
        term.afterCommit(() -> toLookUp.add(wait));
    }

    @Override
    public Optional<Instant> nextAlarm() {
        return toLookUp.isEmpty() ? Optional.empty() : Optional.of(Instant.EPOCH);
    }

    @Override
    public void act(Instant now) {
        if (toLookUp.isEmpty()) {
            return;
        }
        long deadline = System.nanoTime() + SHARE_OF_A_TURN.toNanos();
        for (var next = toLookUp.iterator(); next.hasNext() && System.nanoTime() - deadline < 0; ) {
            Wait wait = next.next();
            next.remove();
            if (waits().isOn(wait)) {
                lookUp(wait, now);
            }
        }
    }
}
