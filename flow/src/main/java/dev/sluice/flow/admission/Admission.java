package dev.sluice.flow.admission;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.fault.RunFault;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * All unfinished runs, and what they compete for. Tell it what has happened, then call {@link #advance} for what is to
 * be stored and done.
 *
 * <p>All that it keeps, the slots in use included, is derived from the runs' states. So nothing can leak, and entering
 * the stored runs into a new one, in their order of arrival, rebuilds it.
 */
public final class Admission {
    private static final String NOOP = "noop";
    private static final Hold DISPATCH_PAUSED = Hold.of(Hold.Kind.PAUSE, "an administrator has paused dispatch");

    private record Alarm(Instant time, Job job, Hold.Kind hold) {}

    private final Map<Long, Ticket> tickets = new LinkedHashMap<>();
    private final FlowQueues flows = new FlowQueues();
    private final Heirs heirs = new Heirs();
    private final Capacity capacity = new Capacity();
    private final Placer placer = new Placer(capacity);
    private final Lines lines = new Lines(capacity);
    private final PriorityQueue<Alarm> alarms = new PriorityQueue<>(Comparator.comparing(Alarm::time));

    /** Runs that were told something, and whose changes have not been looked at. */
    private final Set<Ticket> stirred = new LinkedHashSet<>();

    /** What a change that concerns every run has yet to do, a step for each. Such a sweep can be taken in parts. */
    private final Queue<Consumer<Instant>> sweep = new ArrayDeque<>();

    private List<Decision> decisions = new ArrayList<>();
    private long lastTask;
    private boolean dispatchPaused;

    /** @param lastTask the highest task id ever given out */
    public Admission(long lastTask) {
        this.lastTask = lastTask;
    }

    public long lastTask() {
        return lastTask;
    }

    /** An id for a task that takes no slot. */
    public long nextTask() {
        return ++lastTask;
    }

    /** Where the job would run if it were of this type, slots aside. Its run's later jobs then go there too. */
    public Site siteFor(Job job, String type) {
        stirred.add(job.ticket());
        return placer.siteFor(job, type);
    }

    public Capacity capacity() {
        return capacity;
    }

    /** As of the last {@link #advance}, and to be used before the next event. */
    public Census census() {
        return new Census(capacity, tickets, placer.tasks().values());
    }

    public Optional<Ticket> ticket(long run) {
        return Optional.ofNullable(tickets.get(run));
    }

    public int unfinishedRuns() {
        return tickets.size();
    }

    /** The ids of the flow's last unfinished runs, oldest first. */
    public List<Long> unfinishedRuns(FlowId flow, int limit) {
        return flows.latest(flow, limit);
    }

    /** Whether a run is not to be entered at all, because its flow has too many already. */
    public boolean refuses(Run run, Policy policy) {
        return policy.overlap() == Overlap.SKIP
                && run.settings().kind() != RunKind.BACKFILL
                && flows.size(FlowId.of(run)) >= policy.maxActiveRuns()
                && !heirs.await(run);
    }

    /**
     * Takes in a new run, a reopened one or a stored one.
     *
     * @param homes by queue
     */
    public Ticket enter(Run run, Policy policy, Map<String, Home> homes, Past past, Instant now) {
        var ticket = new Ticket(
                run,
                policy,
                lines.nextTurn(),
                new Homes(capacity, run.graph().flow().rules().spread(), policy.executor(), homes),
                past);
        tickets.put(ticket.id(), ticket);
        flows.add(ticket);
        heirs.add(ticket);
        ticket.ahead = flows.aheadOf(ticket).orElse(null);
        run.takeChanges().forEach(change -> decisions.add(new Decision(ticket, change)));
        for (Node node : run.graph().nodes()) {
            NodeState state = run.state(node);
            if (node.plan().flow() == null) {
                ticket.homes.enter(Demand.of(node.plan().rules()).queue(), run.typeOf(node), state);
            }
            if (state.isHeldFor(Hold.Kind.EARLIER_RUN)) {
                // Which node it waited for is not stored, so it asks again.
                run.release(node, Hold.Kind.EARLIER_RUN, now);
            } else if (!state.status().isFinal()) {
                track(ticket, new Change(node, NodeState.untouched(false), state, now));
            }
        }
        tryToBegin(ticket, now);
        return ticket;
    }

    /** The one way to tell an entered run anything. */
    public void tell(Ticket ticket, Consumer<Run> event) {
        event.accept(ticket.run);
        stirred.add(ticket);
    }

    public void started(long task, Instant at, Instant now) {
        job(task).ifPresent(job -> tell(job.ticket(), run -> run.started(job.node(), task, at, now)));
    }

    public void ended(long task, AttemptResult result, Instant now) {
        job(task).ifPresent(job -> tell(job.ticket(), run -> run.ended(job.node(), task, result, now)));
    }

    public void refused(long task, Instant now) {
        job(task).ifPresent(job -> tell(job.ticket(), run -> run.refused(job.node(), task, now)));
    }

    /** Empty from the moment that the task is over, since its job may by then be waiting for its next attempt. */
    public Optional<Job> job(long task) {
        return Optional.ofNullable(placer.tasks().get(task))
                .filter(job -> job.state().livePlacement() != null);
    }

    /** @param slots 0 while it is not answering */
    public void setCapacity(long executor, int slots) {
        capacity.setSlots(executor, slots);
    }

    /** The executor is given up for dead. Runs that need its files fail; the others' jobs may be retried elsewhere. */
    public void lose(long executor, String why, Instant now) {
        capacity.lose(executor);
        catchUp(now);
        for (Ticket ticket : tickets.values()) {
            if (Placer.needsFilesOn(ticket, executor)) {
                tell(ticket, run -> run.abandon(why + ", and with it the files of the run's earlier jobs", now));
            } else {
                ticket.homes.forget(executor);
            }
        }
        placer.tasks().forEach((task, job) -> {
            Placement placement = job.state().livePlacement();
            if (placement != null && placement.executor() == executor) {
                ended(task, AttemptResult.of(Outcome.LOST, now, why), now);
            }
        });
    }

    public void pauseDispatch(boolean paused) {
        dispatchPaused = paused;
        sweep(this::tryToBegin);
    }

    private void sweep(BiConsumer<Ticket, Instant> step) {
        tickets.values()
                .forEach(ticket -> sweep.add(now -> {
                    if (tickets.get(ticket.id()) == ticket) {
                        decide(ticket, run -> step.accept(ticket, now));
                    }
                }));
    }

    /** When {@link #advance} has something to do even if nothing happens. */
    public Optional<Instant> nextAlarm() {
        return sweep.isEmpty() ? Optional.ofNullable(alarms.peek()).map(Alarm::time) : Optional.of(Instant.EPOCH);
    }

    /** Does all that can be done now, and returns every change since the last call, in order. */
    public List<Decision> advance(Instant now) {
        return advance(now, Integer.MAX_VALUE);
    }

    /**
     * As {@link #advance(Instant)}, but a change of capacity or of dispatch reaches only so many more runs. No job is
     * placed until it has reached all, so that the order of the lines holds.
     */
    public List<Decision> advance(Instant now, int mostSwept) {
        catchUp(now);
        sweepOn(now, mostSwept);
        while (!alarms.isEmpty() && !alarms.element().time().isAfter(now)) {
            Alarm alarm = alarms.remove();
            decide(alarm.job().ticket(), run -> run.release(alarm.job().node(), alarm.hold(), now));
        }
        catchUp(now);
        if (sweep.isEmpty()) {
            place(now);
        }
        List<Decision> taken = decisions;
        decisions = new ArrayList<>();
        return taken;
    }

    /** All changes of capacity during one sweep share the next. That is taken whole, or no job might ever be placed. */
    private void sweepOn(Instant now, int mostSwept) {
        beginSweepIfDue();
        for (int swept = 0; !sweep.isEmpty() && swept < mostSwept; swept++) {
            sweep.remove().accept(now);
        }
        while (beginSweepIfDue()) {
            while (!sweep.isEmpty()) {
                sweep.remove().accept(now);
            }
        }
    }

    private boolean beginSweepIfDue() {
        boolean isDue = sweep.isEmpty() && capacity.takeChanged();
        if (isDue) {
            sweep(placer::reconsider);
        }
        return isDue;
    }

    private void place(Instant now) {
        for (Lines.Grant grant = lines.next(); grant != null; grant = lines.next()) {
            Node job = grant.job();
            var placement = new Placement(grant.executor(), ++lastTask);
            decide(grant.ticket(), run -> run.place(job, placement, now));
            catchUp(now);
        }
    }

    private void decide(Ticket ticket, Consumer<Run> event) {
        RunFault.guard(ticket.id(), () -> tell(ticket, event));
    }

    private void catchUp(Instant now) {
        while (!stirred.isEmpty()) {
            Ticket ticket = stirred.iterator().next();
            RunFault.guard(ticket.id(), () -> {
                lines.leave(ticket);
                absorb(ticket, now);
                ticket.homes.reconsider();
                ticket.run.stall(Lines.obstacleFor(ticket), now);
                absorb(ticket, now);
                lines.joinIfWanting(ticket);
            });
            stirred.remove(ticket);
        }
    }

    private void absorb(Ticket ticket, Instant now) {
        for (var changes = ticket.run.takeChanges(); !changes.isEmpty(); changes = ticket.run.takeChanges()) {
            for (Change change : changes) {
                decisions.add(new Decision(ticket, change));
                track(ticket, change);
                if (change.node().isRoot() && change.after().status().isFinal()) {
                    leave(ticket, now);
                }
            }
        }
    }

    private void track(Ticket ticket, Change change) {
        var job = new Job(ticket, change.node());
        NodeState state = change.after();
        placer.track(job, change);
        Hold hold = state.hold();
        if (hold != null && hold.until() != null) {
            alarms.add(new Alarm(hold.until(), job, hold.kind()));
        } else if ((state.isHeldFor(Hold.Kind.SLOT) || state.isHeldFor(Hold.Kind.SETUP))
                && !job.node().isRoot()) {
            lineUp(job, change.at());
        } else if (state.status().isFinal()) {
            var freed =
                    new ArrayList<>(Objects.requireNonNullElse(ticket.followers.remove(job.node()), List.<Job>of()));
            freed.addAll(ticket.run.hasDone(job.node()) ? heirs.settle(job) : List.of());
            for (Job later : freed) {
                tell(later.ticket(), run -> run.release(later.node(), Hold.Kind.EARLIER_RUN, change.at()));
            }
        }
    }

    private void lineUp(Job job, Instant now) {
        Ticket ticket = job.ticket();
        Ticket ahead = ticket.ahead;
        Optional<Node> obstacle =
                ahead == null ? Optional.empty() : Pipeline.obstacle(job.node(), ticket.policy.overlap(), ahead.run);
        if (ahead != null && obstacle.isPresent()) {
            String what = obstacle.get().isRoot()
                    ? "the end"
                    : "job " + obstacle.get().path();
            ahead.follow(obstacle.get(), job);
            ticket.run.hold(
                    job.node(),
                    Hold.of(Hold.Kind.EARLIER_RUN, "waiting for %s of run %d".formatted(what, ahead.id())),
                    now);
        } else if (ticket.owed.contains(job.node().path())) {
            awaitPast(job, now);
        } else if (NOOP.equals(ticket.run.typeOf(job.node()))) {
            ticket.run.pass(job.node(), now);
        } else {
            placer.lineUp(job, ticket.run.typeOf(job.node()), now);
        }
    }

    private void awaitPast(Job job, Instant now) {
        Ticket ticket = job.ticket();
        String date = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                ticket.previousDate.atZone(ticket.run.settings().dates().zone()));
        ticket.run.hold(
                job.node(),
                Hold.of(
                        Hold.Kind.EARLIER_RUN,
                        "waiting until this job has succeeded for the previous logical date, " + date),
                now);
        flows.waitingBeside(ticket).stream()
                .filter(other -> other.run.settings().dates().date().equals(ticket.previousDate))
                .toList()
                .forEach(other -> tryToBegin(other, now));
    }

    /** @return whether it no longer waits */
    private boolean tryToBegin(Ticket ticket, Instant now) {
        if (flows.isFullFor(ticket) && !heirs.await(ticket.run)) {
            long last = flows.aheadOf(ticket).orElseThrow().id();
            var hold = Hold.of(Hold.Kind.EARLIER_RUN, "waiting for earlier runs of this flow, up to run " + last);
            tell(ticket, run -> run.holdBack(hold, now));
        } else if (dispatchPaused) {
            tell(ticket, run -> run.holdBack(DISPATCH_PAUSED, now));
        } else {
            tell(ticket, run -> run.begin(now));
        }
        flows.setWaiting(ticket, ticket.run.isWaitingToBegin());
        return !ticket.run.isWaitingToBegin();
    }

    private void leave(Ticket ticket, Instant now) {
        tickets.remove(ticket.id());
        flows.remove(ticket);
        heirs.remove(ticket);
        // Or else a flow that is never idle would keep all its past runs in memory.
        ticket.ahead = null;
        Collection<Ticket> waiting = flows.waitingBeside(ticket);
        boolean begun = true;
        while (begun && !waiting.isEmpty()) {
            begun = tryToBegin(waiting.iterator().next(), now);
        }
    }
}
