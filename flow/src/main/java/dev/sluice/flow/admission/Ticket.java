package dev.sluice.flow.admission;

import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An unfinished run's standing with {@link Admission}. */
public final class Ticket {
    final Run run;
    final Policy policy;
    final long arrival;

    final Homes homes;
    final Backlog backlog = new Backlog();

    /** How many of its jobs are at work in pools, by what they need. */
    final Map<Demand, Integer> pooled = new HashMap<>();

    /** Jobs of later runs that wait for a node of this one to end. */
    final Map<Node, List<Job>> followers = new HashMap<>();

    /** The paths of its jobs that have yet to turn out well for the previous logical date. */
    final Set<String> owed;

    final Instant previousDate;

    /** The run whose jobs this one's follow in a pipeline. */
    @Nullable
    Ticket ahead;

    int placed;

    /** How many of its jobs have been given a slot. */
    long served;

    /** Its arrival, until it has had so many jobs served that others come first. */
    long turn;

    Ticket(Run run, Policy policy, long arrival, Homes homes, Past past) {
        this.run = run;
        this.policy = policy;
        this.arrival = arrival;
        this.turn = arrival;
        this.homes = homes;
        this.owed = new HashSet<>(past.owed());
        this.previousDate = past.date();
    }

    public Run run() {
        return run;
    }

    public long id() {
        return run.settings().id();
    }

    /** By queue. */
    public Map<String, Home> homes() {
        return homes.byQueue();
    }

    long project() {
        return run.settings().project().id();
    }

    boolean isBackground() {
        return run.settings().kind() == RunKind.BACKFILL;
    }

    void follow(Node node, Job follower) {
        followers.computeIfAbsent(node, key -> new ArrayList<>()).add(follower);
    }
}
