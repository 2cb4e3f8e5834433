package dev.sluice.flow.admission;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who holds what and who waits, at one moment. It is worked out when somebody asks: keeping it up to date for every
 * waiting job would make each event cost as much as all of them.
 */
public final class Census {
    private static final int RUNS_NAMED = 5;

    private final Capacity capacity;
    private final Map<Long, Ticket> tickets;
    private final List<Job> atWork;
    private @Nullable List<Lane> inOrder;

    Census(Capacity capacity, Map<Long, Ticket> tickets, Collection<Job> placed) {
        this.capacity = capacity;
        this.tickets = tickets;
        this.atWork = placed.stream()
                .filter(job -> job.state().livePlacement() != null)
                .sorted(Comparator.comparingLong(job -> placementOf(job).task()))
                .toList();
    }

    private List<Lane> lanes() {
        if (inOrder == null) {
            var places = new ArrayList<Place>();
            tickets.values().forEach(ticket -> ticket.backlog.lanes().forEach(lane -> places.add(Place.of(lane))));
            inOrder = places.stream().sorted().map(Place::lane).toList();
        }
        return inOrder;
    }

    /** The oldest first. */
    public List<Job> atWork() {
        return atWork;
    }

    public Stream<Job> atWorkOn(long executor) {
        return atWork.stream().filter(job -> placementOf(job).executor() == executor);
    }

    /** By executor, how many runs have a job at work there, or files that their later jobs may need. */
    public Map<Long, Integer> runsByExecutor() {
        var runs = new HashMap<Long, Set<Ticket>>();
        BiConsumer<Long, Ticket> note = (executor, ticket) ->
                runs.computeIfAbsent(executor, key -> new HashSet<>()).add(ticket);
        tickets.values().forEach(ticket -> ticket.homes.forEachTie(executor -> note.accept(executor, ticket)));
        atWork.forEach(job -> note.accept(placementOf(job).executor(), job.ticket()));
        return runs.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, there -> there.getValue().size()));
    }

    /** In their order as it stands, and then those that name what the installation lacks. */
    public List<Job> waiting() {
        var jobs = new ArrayList<Job>();
        lanes().forEach(lane -> lane.waiters.forEach(waiter -> jobs.add(new Job(lane.ticket, waiter.job()))));
        tickets.values().forEach(ticket -> ticket.backlog.stranded.forEach(node -> jobs.add(new Job(ticket, node))));
        return jobs;
    }

    /** Why each of the run's jobs that waits for capacity does so, with specifics. */
    public Map<Node, String> explain(long run, int most) {
        var reasons = new LinkedHashMap<Node, String>();
        Ticket ticket = tickets.get(run);
        if (ticket == null) {
            return reasons;
        }
        for (Lane lane : lanes().stream().filter(lane -> lane.ticket == ticket).toList()) {
            if (reasons.size() == most) {
                break;
            }
            Route route = lane.route();
            String why = obstacleOf(lane, route);
            long ahead = jobsAheadOf(lane, route);
            for (var waiters = lane.waiters.iterator(); waiters.hasNext() && reasons.size() < most; ahead++) {
                String line = ahead == 0 ? "" : "; %d job%s ahead".formatted(ahead, ahead == 1 ? "" : "s");
                reasons.put(waiters.next().job(), why + line);
            }
        }
        ticket.backlog.stranded.stream()
                .limit(most - reasons.size())
                .forEach(job ->
                        reasons.put(job, Objects.toString(ticket.run.state(job).reason(), "")));
        return reasons;
    }

    private String obstacleOf(Lane lane, Route route) {
        Ticket ticket = lane.ticket;
        if (ticket.run.status() == Status.PAUSED) {
            return "its run is paused";
        }
        if (route.machines().isEmpty()) {
            return route.obstacle();
        }
        if (ticket.placed >= ticket.policy.maxJobs()) {
            return Lines.ownLimitOf(ticket);
        }
        List<Machine> fitting = route.machines().stream()
                .filter(machine -> fullPool(lane, machine).isEmpty())
                .toList();
        if (fitting.isEmpty()) {
            return fullPool(lane, route.machines().get(0)).orElseThrow();
        }
        if (fitting.stream().anyMatch(machine -> machine.hasSlotFor(ticket))) {
            return "the free slots of its pools are kept for a job that is ahead of it";
        }
        Machine first = fitting.get(0);
        String which =
                fitting.size() == 1 ? "executor " + first.id + " is" : "its " + fitting.size() + " executors are";
        return "%s full: %d of %s in use%s"
                .formatted(
                        which,
                        fitting.stream().mapToInt(machine -> machine.busy).sum(),
                        Demand.slots(fitting.stream()
                                .mapToInt(machine -> machine.slots)
                                .sum()),
                        first.free() > 0 ? ", and backfills leave the rest free" : "");
    }

    private Optional<String> fullPool(Lane lane, Machine machine) {
        for (var wanted : lane.demand().pools().entrySet()) {
            Capacity.Share share = capacity.shareOf(wanted.getKey(), machine);
            if (share.slots() - share.used() < wanted.getValue()) {
                String state = share.used() >= share.slots() ? "is full" : "has no room for " + wanted.getValue();
                String where = share.executor() == null ? "" : " on executor " + share.executor();
                return Optional.of("pool %s %s%s: %d of %s, held by %s"
                        .formatted(
                                share.pool(), state, where, share.used(), Demand.slots(share.slots()), holders(share)));
            }
        }
        return Optional.empty();
    }

    /** By number alone, since the reader may not be allowed to see their projects. */
    private String holders(Capacity.Share share) {
        Long executor = share.executor();
        List<Long> runs = atWork.stream()
                .filter(job -> job.demand().pools().containsKey(share.pool()))
                .filter(job -> executor == null || placementOf(job).executor() == executor)
                .map(job -> job.ticket().id())
                .distinct()
                .toList();
        return (runs.size() == 1 ? "run " : "runs ")
                + runs.stream().limit(RUNS_NAMED).map(String::valueOf).collect(joining(", "))
                + (runs.size() > RUNS_NAMED ? " and %d more".formatted(runs.size() - RUNS_NAMED) : "");
    }

    private long jobsAheadOf(Lane lane, Route route) {
        Collection<String> pools = lane.demand().pools().keySet();
        return lanes().stream()
                .takeWhile(other -> other != lane)
                .filter(other -> other.ticket.run.status() != Status.PAUSED)
                .filter(other -> pools.isEmpty()
                        ? other.demand().pools().isEmpty()
                                && !Collections.disjoint(other.route().machines(), route.machines())
                        : !Collections.disjoint(other.demand().pools().keySet(), pools))
                .mapToLong(other -> other.waiters.size())
                .sum();
    }

    private static Placement placementOf(Job job) {
        return Objects.requireNonNull(job.state().placement());
    }
}
