package dev.sluice.scheduler.fleet;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.admission.Decision;
import dev.sluice.flow.admission.Job;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.fault.RunFault;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.scheduler.history.AttemptRow;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns reports into events for {@link Admission}, and its decisions into orders.
 *
 * <p>No message is trusted to arrive. Each heartbeat is compared with the tasks that the executor should hold, and every
 * difference is answered; that one comparison makes good any lost order or report.
 */
public final class Fleet {
    /** How often the leader sends itself an echo, while it {@linkplain #missesAnyone misses} an executor. */
    public static final Duration ECHO_INTERVAL = Duration.ofSeconds(1);

    /** An idle executor is heard once a second. */
    private static final Duration OVERDUE = Duration.ofMillis(1500);

    private static final Duration ANSWERING = Duration.ofSeconds(3);
    private static final Duration START_WINDOW = Duration.ofSeconds(30);
    private static final Duration RENEW_AFTER = Duration.ofMinutes(1);
    private static final Duration REPEAT_AFTER = Duration.ofSeconds(2);

    /** Between starts that come closer than this, a second message costs more than preparing early gains. */
    private static final Duration LULL = Duration.ofMillis(15);

    /** What has to be known about runs. */
    public interface Runs {
        Workspace workspaceOf(Job job);

        RunAs rightsOf(long run);

        List<Long> succeededAmong(Collection<Long> ended);
    }

    private final Admission admission;
    private final Runs runs;
    private final ExecutorRegistry registry;
    private final Duration timeout;
    private final Counter lostAttempts;
    private final Map<Long, Executor> byId = new TreeMap<>();
    private final Map<String, Executor> byName = new HashMap<>();
    private final Map<Long, Long> logLengths = new HashMap<>();
    /** By run, the adopted tasks that may have ended while nobody was leading. */
    private final Map<Long, Set<Long>> unheardOf = new HashMap<>();

    private final Errands errands = new Errands(this);
    private List<Addressed> orders = new ArrayList<>();
    private long lastEcho;

    /** @param timeout the silence after which an executor is lost */
    public Fleet(Admission admission, Runs runs, ExecutorRegistry registry, Duration timeout, Counter lostAttempts) {
        this.admission = admission;
        this.runs = runs;
        this.registry = registry;
        this.timeout = timeout;
        this.lostAttempts = lostAttempts;
        registry.all().forEach(this::add);
    }

    private Executor add(Executor.Registration registration) {
        var executor = new Executor(registration);
        byId.put(registration.id(), executor);
        byName.put(registration.name(), executor);
        admission.capacity().advertise(registration.id(), registration.advert().toOffer());
        admission.capacity().setDraining(registration.id(), registration.draining());
        return executor;
    }

    /** Takes over the task of a stored attempt, if it has one that has not ended. */
    public void adopt(AttemptRow attempt) {
        Placement placement = attempt.state().livePlacement();
        if (placement != null && attempt.boot() != null && attempt.startBy() != null) {
            var task = new Executor.Task(
                    attempt.boot(), attempt.startBy(), attempt.startBy().minus(START_WINDOW));
            executor(placement).tasks.put(placement.task(), task);
            unheardOf.computeIfAbsent(attempt.runId(), run -> new HashSet<>()).add(placement.task());
        }
    }

    /** Whether the run has a task from an earlier leader that has not since been reported as running or ended. */
    public boolean awaitsNewsOf(long run) {
        return unheardOf.containsKey(run);
    }

    private void heardOf(long run, long task) {
        unheardOf.computeIfPresent(run, (id, tasks) -> tasks.remove(task) && tasks.isEmpty() ? null : tasks);
    }

    public Errands errands() {
        return errands;
    }

    /** Null unless it is answering. */
    Report.@Nullable Heartbeat lastHeartbeatOf(long executor) {
        return Objects.requireNonNull(byId.get(executor)).latest;
    }

    /** @return its task */
    long orderErrand(Errand errand, Report.Heartbeat latest) {
        long id = admission.nextTask();
        JobSpec job = errand.workspace.hasRun()
                ? errand.job.get().as(runs.rightsOf(errand.workspace.run()))
                : errand.job.get();
        var start = new Order.Start(id, latest.boot(), latest.clock().plus(START_WINDOW), errand.workspace, job);
        orders.add(new Addressed(latest.executor(), new Order.Errand(start)));
        return id;
    }

    public List<ExecutorStatus> statuses() {
        return byId.values().stream().map(Executor::status).toList();
    }

    /** Whether the executor is there, or may be: it has not been silent for long enough to be lost. */
    public boolean mayAnswer(long id) {
        Executor executor = byId.get(id);
        return executor != null && executor.silence < echoesUntilLost();
    }

    public void take(Report report, Instant now) {
        if (report instanceof Report.Ended ended) {
            logLengths.put(ended.task(), ended.logLength());
            if (ended.result().outcome() == AttemptResult.Outcome.LOST
                    && admission.job(ended.task()).isPresent()) {
                lostAttempts.increment();
            }
            admission.ended(ended.task(), ended.result(), now);
            errands.ended(ended.task(), ended.result(), now);
        } else if (report instanceof Report.Started started) {
            admission.started(started.task(), started.at(), now);
        } else if (report instanceof Report.Refused refused) {
            admission.refused(refused.task(), now);
        } else if (report instanceof Report.Heartbeat heartbeat) {
            hear(heartbeat, now);
        } else if (report instanceof Report.Echo echo) {
            countSilence(echo.number(), now);
        }
    }

    /** Takes the place of an end that could not be handled. If this fails as well, the fault is the run's. */
    public void takeInstead(Report.Ended end, Instant now) {
        long run = admission.job(end.task()).map(job -> job.ticket().id()).orElse(0L);
        RunFault.guard(run, () -> take(end, now));
    }

    /** Whether there is a silence to count. */
    public boolean missesAnyone(Instant now) {
        for (Executor executor : byId.values()) {
            if (executor.latest == null
                    ? mayAnswer(executor.id())
                    : executor.heardAt.plus(OVERDUE).isBefore(now)) {
                return true;
            }
        }
        return false;
    }

    /** Stops placing work on executors that have not been heard for a moment. */
    public void checkWhoAnswers(Instant now) {
        for (Executor executor : byId.values()) {
            if (executor.latest != null && executor.heardAt.plus(ANSWERING).isBefore(now)) {
                executor.latest = null;
                admission.setCapacity(executor.id(), 0);
            }
        }
    }

    /** Gives the orders that a decision calls for, and returns what is to be stored about its task. */
    public AttemptRow.Sending follow(Decision decision, Instant now) {
        Placement before = decision.change().before().livePlacement();
        Placement after = decision.change().after().livePlacement();
        if (before != null && after == null) {
            executor(before).tasks.remove(before.task());
            heardOf(decision.ticket().id(), before.task());
            return new AttemptRow.Sending(null, null, logLengths.get(before.task()));
        }
        if (after == null) {
            return AttemptRow.Sending.NONE;
        }
        Executor executor = executor(after);
        if (before == null) {
            Report.Heartbeat latest = Objects.requireNonNull(executor.latest, "only one that answers has capacity");
            var task = new Executor.Task(latest.boot(), latest.clock().plus(START_WINDOW), latest.clock());
            var job = new Job(decision.ticket(), decision.change().node());
            start(
                    executor,
                    after.task(),
                    task,
                    job,
                    executor.placedAt.plus(LULL).isBefore(now));
            executor.placedAt = now;
        } else if (decision.change().reached(Status.KILLING)) {
            order(executor, new Order.Kill(after.task()));
        }
        Executor.Task task = Objects.requireNonNull(executor.tasks.get(after.task()));
        return new AttemptRow.Sending(task.boot(), task.startBy(), null);
    }

    /** They may take effect once the batch is stored, and not before. */
    public List<Addressed> takeOrders() {
        List<Addressed> taken = orders;
        orders = new ArrayList<>();
        logLengths.clear();
        return taken;
    }

    /** An order could not be sent, and never can be. */
    public void tooLarge(Order order, Instant now) {
        if (order instanceof Order.Start start) {
            String why = ("Its properties, with its parents' outputs, are over the limit of %d MiB."
                            + " Fix: write large results to files, and output their paths.")
                    .formatted(Messages.LARGEST >> 20);
            admission.ended(start.task(), AttemptResult.of(AttemptResult.Outcome.FAILED, now, why), now);
        }
    }

    private void hear(Report.Heartbeat heartbeat, Instant now) {
        Executor executor = byName.get(heartbeat.executor());
        if (executor == null) {
            executor = add(registry.register(heartbeat));
        } else if (executor.latest != null && heartbeat.clock().isBefore(executor.latest.clock())) {
            return; // a late one
        } else if (!executor.registration.matches(heartbeat)) {
            executor.registration = registry.register(heartbeat);
            admission.capacity().advertise(executor.id(), heartbeat.advert().toOffer());
        }
        executor.latest = heartbeat;
        executor.heardAt = now;
        executor.silence = 0;
        admission.setCapacity(executor.id(), heartbeat.slots());
        admission.capacity().setShortOfDisk(executor.id(), heartbeat.shortOfDisk());
        admission.capacity().setLeaving(executor.id(), heartbeat.leaving());

        Set<Long> held = new HashSet<>(heartbeat.ended());
        for (Report.Running running : heartbeat.running()) {
            held.add(running.task());
            if (!errands.has(running.task())) {
                checkRunning(executor, running, now);
            }
        }
        errands.checkMissing(executor.id(), held, heartbeat.clock(), now);
        for (var task : Map.copyOf(executor.tasks).entrySet()) {
            if (!held.contains(task.getKey())) {
                checkMissing(executor, task.getKey(), task.getValue(), heartbeat, now);
            }
        }
        giveReceipts(executor, heartbeat.ended());
        release(executor, heartbeat.runs());
        if (heartbeat.leaving()
                && executor.tasks.isEmpty()
                && !admission.census().runsByExecutor().containsKey(executor.id())) {
            order(executor, new Order.Drained());
        }
    }

    private void checkRunning(Executor executor, Report.Running running, Instant now) {
        var job = admission.job(running.task());
        job.ifPresent(known -> heardOf(known.ticket().id(), running.task()));
        if (job.isEmpty() || job.get().state().status() == Status.KILLING) {
            order(executor, new Order.Kill(running.task()));
        } else if (running.started() && job.get().state().status() == Status.QUEUED) {
            admission.started(running.task(), now, now);
        } else if (!running.started()) {
            renewToken(executor, running.task(), job.get());
        }
    }

    /** A task may wait for the project service for longer than its token lasts. */
    private void renewToken(Executor executor, long id, Job job) {
        Executor.Task task = executor.tasks.get(id);
        Instant clock = Objects.requireNonNull(executor.latest).clock();
        if (task != null
                && job.state().status() == Status.QUEUED
                && clock.isAfter(task.sentAt().plus(RENEW_AFTER))) {
            start(executor, id, new Executor.Task(task.boot(), task.startBy(), clock), job, false);
        }
    }

    private void checkMissing(Executor executor, long id, Executor.Task task, Report.Heartbeat heartbeat, Instant now) {
        Job job = admission.job(id).orElse(null);
        if (job == null || heartbeat.clock().isBefore(task.sentAt().plus(REPEAT_AFTER))) {
            return;
        }
        Status status = job.state().status();
        if (!task.boot().equals(heartbeat.boot())) {
            lose(id, "the machine of executor %d was restarted".formatted(executor.id()), now);
        } else if (status == Status.KILLING) {
            order(executor, new Order.Kill(id));
        } else if (status == Status.QUEUED) {
            start(executor, id, new Executor.Task(task.boot(), task.startBy(), heartbeat.clock()), job, false);
        } else {
            lose(id, "executor %d no longer knows it".formatted(executor.id()), now);
        }
    }

    private void lose(long task, String why, Instant now) {
        lostAttempts.increment();
        admission.ended(task, AttemptResult.of(AttemptResult.Outcome.LOST, now, "lost: " + why), now);
    }

    private void giveReceipts(Executor executor, List<Long> ended) {
        List<Long> stored = ended.stream()
                .filter(task -> !executor.tasks.containsKey(task) && !errands.has(task))
                .toList();
        if (!stored.isEmpty()) {
            order(executor, new Order.Receipt(stored));
        }
    }

    private void release(Executor executor, List<Long> open) {
        List<Long> ended =
                open.stream().filter(run -> admission.ticket(run).isEmpty()).toList();
        if (!ended.isEmpty()) {
            Set<Long> succeeded = Set.copyOf(runs.succeededAmong(ended));
            ended.forEach(run -> order(executor, new Order.Release(run, !succeeded.contains(run))));
        }
    }

    /**
     * Silence is measured in echoes, which travel the same way as heartbeats. So it does not grow while Kafka is away or
     * the leader is behind, and after a gap every executor gets its whole time again.
     */
    private void countSilence(long echo, Instant now) {
        if (echo <= lastEcho) {
            return;
        }
        boolean unbroken = echo == lastEcho + 1;
        lastEcho = echo;
        for (Executor executor : byId.values()) {
            if (!mayAnswer(executor.id())) {
                continue;
            }
            executor.silence = unbroken ? executor.silence + 1 : 0;
            if (!mayAnswer(executor.id())) {
                executor.latest = null;
                String why = "lost: executor %d has been silent for %d s".formatted(executor.id(), timeout.toSeconds());
                lostAttempts.increment(executor.tasks.size());
                admission.lose(executor.id(), why, now);
            }
        }
    }

    private long echoesUntilLost() {
        // The first may come right after a heartbeat.
        return timeout.dividedBy(ECHO_INTERVAL) + 1;
    }

    private void start(Executor executor, long id, Executor.Task task, Job job, boolean isAwaited) {
        executor.tasks.put(id, task);
        RunFault.guard(job.ticket().id(), () -> {
            var spec = job.ticket()
                    .run()
                    .specOf(job.node(), job.state().attempt())
                    .as(runs.rightsOf(job.ticket().id()));
            var start = new Order.Start(id, task.boot(), task.startBy(), runs.workspaceOf(job), spec);
            orders.add(new Addressed(executor.registration.name(), start, isAwaited));
        });
    }

    private void order(Executor executor, Order order) {
        orders.add(new Addressed(executor.registration.name(), order));
    }

    private Executor executor(Placement placement) {
        return Objects.requireNonNull(byId.get(placement.executor()));
    }
}
