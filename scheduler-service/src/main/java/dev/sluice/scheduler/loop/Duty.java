package dev.sluice.scheduler.loop;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.flow.engine.Change;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * A feature's part in the loop. It lives for one {@link Term}, on the loop's thread alone, and what it
 * {@linkplain Term#write writes} is stored with the runs or not at all. An exception from it ends the term,
 * and what fails twice is set aside: see {@link Recovery}.
 */
public interface Duty {

    /** Each such bean begins a duty for every term. */
    @FunctionalInterface
    interface Factory {
        /** The term has its runs by now, but not yet its other duties. */
        Duty begin(Term term, Instant now);
    }

    /** When it has to {@link #act} even if nothing happens. */
    default Optional<Instant> nextAlarm() {
        return Optional.empty();
    }

    /** On every turn, so it has to be cheap when there is nothing to do. */
    default void act(Instant now) {}

    /** In place of {@link #act}, for a minute after that has failed twice. It stores what commands have changed. */
    default void rest(Instant now) {}

    /** A run that is new or resumed, before its first change. */
    default void entered(LiveRun run) {}

    /** Every report, before it takes effect. */
    default void received(Report report) {}

    /** Every order, as it leaves. What this returns is sent. */
    default Order sending(Order order) {
        return order;
    }

    /** Every change of every run, in order, before it is stored. */
    default void observe(LiveRun run, Change change) {}

    /** The term is over, and nothing more will be stored. */
    default void end() {}

    /** The catalog has just been given a new state of the project. */
    default void projectChanged(long project, Instant now) {}

    /** These users have become known, or their groups, roles or being enabled have changed. */
    default void usersChanged(Set<String> users, Instant now) {}

    /** The term begins on a database from a backup. Its unfinished runs are about to be ended. */
    default void restored(Instant now) {}
}
