package dev.sluice.scheduler.loop;

import dev.sluice.flow.fault.RunFault;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What {@link Recovery} has to know when a term fails: what the failure is held against, and whether anything was stored. */
final class Blame {
    private final Suspects suspects;
    private final LiveRuns runs;
    private long lastStoredRun;
    private boolean turnIsStored;

    /** A failure that has left things half done, and that its caller may have caught. It ends the term. */
    private @Nullable Fault spoiled;

    Blame(Suspects suspects, LiveRuns runs, long lastStoredRun) {
        this.suspects = suspects;
        this.runs = runs;
        this.lastStoredRun = lastStoredRun;
    }

    void beginTurn() {
        turnIsStored = false;
    }

    void stored(long lastRun) {
        turnIsStored = true;
        lastStoredRun = lastRun;
    }

    boolean hasStoredTurn() {
        return turnIsStored;
    }

    void spoil(Fault fault) {
        spoiled = fault;
    }

    void requireUnspoiled() {
        if (spoiled != null) {
            throw spoiled;
        }
    }

    boolean isResting(Duty duty) {
        return suspects.isSetAside(duty.getClass());
    }

    /** Gives the duty its turn, and answers for what goes wrong in it. */
    void letAct(Duty duty, Instant now) {
        try {
            if (isResting(duty)) {
                duty.rest(now);
            } else {
                duty.act(now);
            }
        } catch (RunFault fault) {
            throw fault;
        } catch (RuntimeException | StackOverflowError e) {
            throw spoiled == null ? new Fault(duty.getClass(), e) : spoiled;
        }
    }

    /** Null if nothing in particular is at fault. */
    @Nullable
    Object suspectFor(Throwable failure) {
        if (failure instanceof RunFault fault) {
            return runs.find(fault.run())
                    .filter(live -> live.id() > lastStoredRun)
                    .<Object>map(live -> Suspects.NewRun.of(live.row()))
                    .orElseGet(() -> Removals.run(fault.run()));
        }
        return failure instanceof Fault fault ? fault.suspect() : null;
    }
}
