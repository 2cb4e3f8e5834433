package dev.sluice.flow.admission;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.Placement;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Follows each job from the moment that it wants capacity until it gives that back. Use is counted here alone. */
final class Placer {
    private final Capacity capacity;
    private final Map<Long, Job> tasks = new HashMap<>();

    Placer(Capacity capacity) {
        this.capacity = capacity;
    }

    /** The jobs that are on an executor, by task. */
    Map<Long, Job> tasks() {
        return tasks;
    }

    void track(Job job, Change change) {
        Ticket ticket = job.ticket();
        Demand demand = job.demand();
        Placement before = change.before().livePlacement();
        Placement after = change.after().livePlacement();
        if (before != null && !before.equals(after)) {
            tasks.remove(before.task());
            count(ticket, demand, before.executor(), -1);
            ticket.homes.observeEnd(demand.queue(), change.after());
        }
        if (after != null && !after.equals(before)) {
            tasks.put(after.task(), job);
            count(ticket, demand, after.executor(), +1);
        }
        ticket.homes.observeWait(demand.queue(), job.node().plan().type(), change.after());
        ticket.backlog.remove(job.node());
    }

    private void count(Ticket ticket, Demand demand, long executor, int step) {
        capacity.count(executor, demand, step);
        ticket.homes.count(demand.queue(), executor, step);
        ticket.placed += step;
        if (!demand.pools().isEmpty()) {
            Tally.add(ticket.pooled, demand, step);
        }
    }

    /** For a job that waits for nothing else. */
    void lineUp(Job job, String type, Instant now) {
        Ticket ticket = job.ticket();
        ticket.homes.expect(job.demand().queue(), type);
        if (stateReason(job, now)) {
            ticket.backlog.add(job, new Lane.Kind(job.demand(), ticket.homes.routeKey(type)));
        } else {
            ticket.backlog.stranded.add(job.node());
        }
    }

    /** After a change of capacity. A job whose reason changes is then lined up anew. */
    void reconsider(Ticket ticket, Instant now) {
        ticket.backlog.stranded.forEach(job -> stateReason(new Job(ticket, job), now));
        for (Lane lane : ticket.backlog.lanes()) {
            if (capacity.shortageOf(lane.demand(), ticket.project()).isPresent()) {
                lane.waiters.forEach(waiter -> stateReason(new Job(ticket, waiter.job()), now));
            }
        }
    }

    /** @return whether the installation has what the job needs */
    private boolean stateReason(Job job, Instant now) {
        Demand demand = job.demand();
        Optional<Shortage> shortage = capacity.shortageOf(demand, job.ticket().project());
        if (shortage.isPresent()) {
            job.ticket()
                    .run
                    .hold(job.node(), Hold.of(Hold.Kind.SETUP, shortage.get().reason()), now);
        } else if (demand.equals(Demand.NOTHING)) {
            job.ticket().run.release(job.node(), Hold.Kind.SETUP, now);
        } else {
            job.ticket().run.hold(job.node(), Hold.of(Hold.Kind.SLOT, "waiting for " + demand.inWords()), now);
        }
        return shortage.isEmpty();
    }

    /** Where the job would run if it were of this type, slots aside. Its run's later jobs then go there too. */
    Site siteFor(Job job, String type) {
        Ticket ticket = job.ticket();
        var demand = new Demand(Demand.NOTHING.pools(), job.demand().queue());
        ticket.homes.reconsider();
        ticket.homes.expect(demand.queue(), type);
        Site site = capacity.shortageOf(demand, ticket.project())
                .map(shortage -> Site.nowhere(shortage.reason()))
                .orElseGet(() -> ticket.homes.route(demand.queue(), type).site(ticket.id()));
        if (site.executor() != null) {
            ticket.homes.settle(demand.queue(), site.executor());
        }
        return site;
    }

    /** Whether the run has left files there, and has a job to come that would have found them. */
    static boolean needsFilesOn(Ticket ticket, long executor) {
        return ticket.homes.hasFilesOn(executor)
                && ticket.run.graph().nodes().stream()
                        .filter(node -> node.plan().flow() == null)
                        .map(node -> new Job(ticket, node))
                        .filter(job -> !job.state().status().isFinal())
                        .anyMatch(job -> ticket.homes.leadsTo(job.demand().queue(), executor));
    }
}
