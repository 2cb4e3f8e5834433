package dev.sluice.scheduler.loop;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.admission.Capacity;
import dev.sluice.flow.admission.Census;
import dev.sluice.flow.admission.Decision;
import dev.sluice.flow.admission.Home;
import dev.sluice.flow.admission.Job;
import dev.sluice.flow.admission.Site;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.fault.RunFault;
import dev.sluice.flow.plan.Node;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.platform.trace.Traces;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.fleet.Addressed;
import dev.sluice.scheduler.fleet.Errands;
import dev.sluice.scheduler.fleet.ExecutorRegistry;
import dev.sluice.scheduler.fleet.ExecutorStatus;
import dev.sluice.scheduler.fleet.Fleet;
import dev.sluice.scheduler.fleet.StoredCapacity;
import dev.sluice.scheduler.history.AttemptRow;
import dev.sluice.scheduler.history.EventRow;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.lease.Lease;
import dev.sluice.scheduler.rows.Rows;
import dev.sluice.scheduler.secret.Passes;
import dev.sluice.scheduler.secret.ProjectValues;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** One spell as leader: all that is unfinished, read from the database at its start. Only the loop's thread uses it. */
public final class Term {

    /** What every term works with. */
    @Component
    record Parts(
            SchedulerSettings settings,
            Catalog catalog,
            RunHistory history,
            ExecutorRegistry executors,
            StoredCapacity capacity,
            Rows rows,
            Messages messages,
            ProjectValues values,
            Passes passes,
            ObjectProvider<Duty.Factory> duties,
            Suspects suspects,
            RefusedRows refusedRows,
            Recollection recollection,
            @Nullable Traces traces,
            LoopMetrics metrics) {
        LiveRuns liveRuns(Admission admission) {
            return new LiveRuns(admission, catalog, values, history, settings.server());
        }
    }

    /** A new pool or executor may change every waiting run. Storing all that at once would hold up each caller. A turn decides twice. */
    private static final int RUNS_SWEPT_AT_ONCE = 50;

    private final Parts parts;
    private final long epoch;
    private final Admission admission;
    private final LiveRuns runs;
    private final Fleet fleet;
    private final List<Duty> duties;
    private final Blame blame;

    /** By user and idempotency key, for as long as the database does not have them. */
    private final Map<List<String>, LiveRun> justSubmitted = new HashMap<>();

    private Batch batch = new Batch();
    private long lastRun;
    private boolean dispatchPaused;
    private boolean changesMoreThanRuns;

    Term(Parts parts, Lease.Grant lease, Instant now) {
        this.parts = parts;
        this.epoch = lease.epoch();
        this.lastRun = lease.lastRun();
        this.dispatchPaused = lease.dispatchPaused();
        this.admission = new Admission(lease.lastTask());
        this.runs = parts.liveRuns(admission);
        this.blame = new Blame(parts.suspects(), runs, lastRun);
        this.fleet = new Fleet(
                admission,
                runs,
                parts.executors(),
                parts.settings().executorTimeout(),
                parts.metrics().lostAttempts());
        parts.capacity().loadInto(admission.capacity());
        admission.pauseDispatch(dispatchPaused);
        Map<Long, List<AttemptRow>> attemptsByRun = parts.history().attemptsOfUnfinished();
        Map<Long, EventRow.Position> lastEvents = parts.history().lastEventsOfUnfinished();
        for (RunRow row : parts.history().unfinished()) {
            List<AttemptRow> attempts = attemptsByRun.getOrDefault(row.id(), List.of());
            runs.enter(
                    row,
                    runs.rebuild(row, attempts),
                    row.homes(),
                    lastEvents.getOrDefault(row.id(), EventRow.Position.START),
                    now);
            attempts.forEach(fleet::adopt);
        }
        this.duties = Stream.concat(
                        parts.duties().orderedStream().map(factory -> factory.begin(this, now)),
                        Stream.ofNullable(parts.traces()).map(traces -> new RunTraces(this, traces, parts.rows())))
                .toList();
        Restore.settle(this, parts.rows(), now);
        parts.recollection().startAfresh();
    }

    /** @throws dev.sluice.platform.problem.ApiException if its overlap is SKIP and its flow is running */
    public LiveRun submit(Submission submission, Instant now) {
        RunRow row = submission.toRow(lastRun + 1, runs.unfinishedOf(submission.flowId()), now);
        parts.suspects().checkNew(row);
        Run run = runs.rebuild(row, List.of());
        runs.checkOverlap(row, run);
        LiveRun live;
        try {
            live = runs.enter(row, run, Map.of(), EventRow.Position.START, now);
        } catch (RuntimeException e) {
            blame.spoil(new Fault(Suspects.NewRun.of(row), e));
            throw e;
        }
        lastRun++;
        if (submission.idempotencyKey() != null) {
            justSubmitted.put(List.of(submission.user(), submission.idempotencyKey()), live);
        }
        return entered(live);
    }

    /** For a run that has ended elsewhere, whose rows the caller writes. */
    public long takeRunNumber() {
        return ++lastRun;
    }

    /** A run that was submitted with this key earlier in the same batch. */
    public Optional<LiveRun> justSubmitted(String user, String idempotencyKey) {
        return Optional.ofNullable(justSubmitted.get(List.of(user, idempotencyKey)));
    }

    /** The run as it is stored. What this copy is told has no effect, unless it is given to {@link #revive}. */
    public Run rebuild(RunRow row) {
        return runs.rebuild(row, parts.history().attempts(row.id()));
    }

    /** Carries an ended run on, after an event that opens it again: with its files if their executor is still there. */
    public LiveRun revive(RunRow row, Run run, Consumer<Run> event, Instant now) {
        runs.checkOverlap(row, run);
        event.accept(run);
        var homes = new HashMap<>(row.homes());
        homes.values().removeIf(home -> !fleet.mayAnswer(home.executor()));
        homes.replaceAll((queue, home) -> new Home(home.executor(), false));
        return entered(runs.enter(row, run, homes, parts.history().lastEvent(row.id()), now));
    }

    private LiveRun entered(LiveRun run) {
        duties.forEach(duty -> duty.entered(run));
        return run;
    }

    /** The run, if it had not ended before this batch. */
    public Optional<LiveRun> find(long run) {
        return runs.find(run);
    }

    /** Those that had not ended before this batch. */
    public Collection<LiveRun> liveRuns() {
        return runs.all();
    }

    /** For a duty that takes on the stored runs. One that it fails over is set aside. */
    public void forEachRun(Consumer<LiveRun> action) {
        runs.all().forEach(run -> RunFault.guard(run.id(), () -> action.accept(run)));
    }

    /** Whether the loop has lately failed over it, so that it is not to be tried again yet. */
    public boolean isSetAside(Culprit culprit) {
        return parts.suspects().isSetAside(culprit);
    }

    /** Whether a job that is shown as at work may in fact have ended before this term. */
    public boolean awaitsNewsOf(LiveRun run) {
        return fleet.awaitsNewsOf(run.id());
    }

    public void tell(LiveRun run, Consumer<Run> event) {
        admission.tell(run.ticket(), event);
    }

    public Errands errands() {
        return fleet.errands();
    }

    /** Where the node's errand of this type is to go. Ask for the run's workspace only afterwards. */
    public Site siteFor(LiveRun run, Node node, String type) {
        return admission.siteFor(new Job(run.ticket(), node), type);
    }

    /** Where an errand that belongs to no run is to go. */
    public Site siteFor(Project project, String type) {
        return admission.capacity().siteFor(project.id(), type);
    }

    public Workspace workspaceOf(LiveRun run, Node node) {
        return runs.workspaceOf(new Job(run.ticket(), node));
    }

    public <T extends Duty> T duty(Class<T> kind) {
        return duties(kind).findFirst().orElseThrow();
    }

    public <T extends Duty> Stream<T> duties(Class<T> kind) {
        return duties.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** Stores a row with this batch, in place of any that this write was given under the same key. */
    public void write(Write write, Object key, Object row) {
        batch.put(write, key, row);
        changesMoreThanRuns = true;
    }

    /** As {@link #write}, for a row that belongs to a run. The {@link Recollection} stays. */
    public void writeFor(long run, Write write, Object row) {
        batch.put(write, run, row);
    }

    /** Runs on the loop's thread once this batch is stored, and not at all if it is not. */
    public void afterCommit(Runnable action) {
        batch.afterwards(action);
    }

    public void usersChanged(Set<String> users, Instant now) {
        duties.forEach(duty -> duty.usersChanged(users, now));
    }

    public void projectChanged(long project, Instant now) {
        parts.recollection().startAfresh();
        runs.reloadOverrides(project);
        duties.forEach(duty -> duty.projectChanged(project, now));
    }

    public List<ExecutorStatus> executors() {
        return fleet.statuses();
    }

    boolean needsEchoes(Instant now) {
        return fleet.missesAnyone(now);
    }

    public Capacity capacity() {
        return admission.capacity();
    }

    /** For a command's answer, when all is decided. */
    public Census census() {
        return admission.census();
    }

    public boolean isDispatchPaused() {
        return dispatchPaused;
    }

    public void pauseDispatch(boolean paused) {
        dispatchPaused = paused;
        admission.pauseDispatch(paused);
    }

    void end() {
        parts.recollection().stop();
        duties.forEach(Duty::end);
    }

    Blame blame() {
        return blame;
    }

    void takeInstead(Report.Ended end, Instant now) {
        fleet.takeInstead(end, now);
    }

    void take(Report report, Instant now) {
        duties.forEach(duty -> duty.received(report));
        if (!(report instanceof Report.Echo echo) || echo.epoch() == epoch) {
            fleet.take(report, now);
        }
    }

    Optional<Instant> nextAlarm() {
        return Stream.concat(
                        Stream.of(admission.nextAlarm()),
                        duties.stream().filter(duty -> !blame.isResting(duty)).map(Duty::nextAlarm))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder());
    }

    /**
     * Decides, stores and sends.
     *
     * @param hasCallers whether someone waits for an answer. That may be given, as an order may take effect, only after a
     *     write has shown that this is still the leader.
     * @return false if another scheduler has taken over
     */
    boolean commit(Instant now, boolean hasCallers) {
        fleet.checkWhoAnswers(now);
        fleet.errands().expire(now);
        // Reports first, so that no duty acts on a run that has in fact ended.
        decide(now);
        duties.forEach(duty -> blame.letAct(duty, now));
        decide(now);
        fleet.errands().dispatch(now);
        List<Addressed> orders = fleet.takeOrders();
        if (batch.isEmpty() && orders.isEmpty() && !hasCallers) {
            return true;
        }
        var consignment = new Consignment(orders, parts.messages(), addressed -> finish(addressed, now));
        consignment.sendAhead();
        Batch full = batch;
        batch = new Batch();
        long began = System.nanoTime();
        if (!parts.refusedRows()
                .store(full, new Lease.Grant(epoch, lastRun, admission.lastTask(), dispatchPaused), hasCallers)) {
            return false;
        }
        blame.stored(lastRun);
        if (changesMoreThanRuns) {
            changesMoreThanRuns = false;
            parts.recollection().startAfresh();
        }
        long took = System.nanoTime() - began;
        consignment.sendOnceStored(unsent -> fleet.tooLarge(unsent, now));
        justSubmitted.clear();
        full.runAfterwards();
        parts.metrics().stored(took, admission.unfinishedRuns());
        return true;
    }

    private Order finish(Addressed addressed, Instant now) {
        Order order = parts.passes().attach(addressed.executor(), addressed.order(), now);
        for (Duty duty : duties) {
            order = duty.sending(order);
        }
        return order;
    }

    /** A duty may answer a change with another, so this goes on until all is quiet. */
    private void decide(Instant now) {
        blame.requireUnspoiled();
        for (var decisions = admission.advance(now, RUNS_SWEPT_AT_ONCE);
                !decisions.isEmpty();
                decisions = admission.advance(now, 0)) {
            decisions.forEach(decision -> RunFault.guard(decision.ticket().id(), () -> record(decision, now)));
        }
    }

    private void record(Decision decision, Instant now) {
        LiveRun run = runs.get(decision.ticket().id());
        Change change = decision.change();
        RunWrites.add(batch, run, change, fleet.follow(decision, now), now);
        duties.forEach(duty -> duty.observe(run, change));
        if (change.after().status().isFinal()) {
            afterCommit(() -> parts.metrics().ended(change));
            if (change.node().isRoot()) {
                afterCommit(() -> runs.remove(run.id()));
            }
        }
    }
}
