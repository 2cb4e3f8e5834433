package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Advert;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.executor.home.Home;
import dev.sluice.executor.workspace.Disk;
import dev.sluice.executor.workspace.Workspaces;
import dev.sluice.jobs.runner.Machine;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.platform.messaging.Messages;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/**
 * All that the executor tells the scheduler. Each report is put together and sent under one lock, so a heartbeat never
 * contradicts a report that went before it.
 */
@Component
class Reports {
    private static final long REPEAT_AFTER = Duration.ofSeconds(2).toNanos();

    private final Outbox outbox;
    private final Workspaces workspaces;
    private final Disk disk;
    private final String executor;
    private final String host = hostName();
    private final int slots;
    private final Advert advert;

    Reports(
            Messages messages,
            Workspaces workspaces,
            Disk disk,
            Home home,
            Advert advert,
            @Value("${sluice.executor.slots}") int slots) {
        if (slots < 0) {
            throw new SettingException(
                    "sluice.executor.slots is %d.".formatted(slots),
                    "Set it to how many jobs may run at once, or to 0 to take no new ones.");
        }
        this.outbox = new Outbox(batch -> messages.sendAll(Topic.REPORTS, home.executorId(), batch));
        this.workspaces = workspaces;
        this.executor = home.executorId();
        this.disk = disk;
        this.slots = slots;
        this.advert = advert;
    }

    /** For all starts that have come, before any is started: those that wait are part of the crowd. */
    void expect(List<Order.Start> starts) {
        starts.forEach(start -> outbox.taken(start.task()));
    }

    synchronized void started(Task task, Instant at) {
        if (task.end == null) {
            task.startReported = true;
            outbox.send(new Report.Started(task.id, at));
        }
    }

    synchronized void ended(Task task, Report.Ended end) {
        task.end = end;
        repeatEnd(task);
    }

    synchronized void repeatEnd(Task task) {
        if (task.end != null && !task.receipted.isDone()) {
            task.endReportedAt = System.nanoTime();
            outbox.send(task.end);
        }
    }

    /** A receipt for a task that is still running is void: its end has yet to be heard. */
    synchronized void receipted(Task task) {
        if (task.end != null) {
            task.receipted.complete(null);
        }
    }

    synchronized void refused(long task) {
        outbox.send(new Report.Refused(
                task,
                disk.isShort()
                        ? "The executor is short of disk space."
                        : "It reached the executor after its start-by time."));
    }

    /** Also repeats the ends that have gone unanswered. */
    synchronized void heartbeat(Collection<Task> tasks, int port, boolean leaving) {
        var running = new ArrayList<Report.Running>();
        var ended = new ArrayList<Long>();
        for (Task task : tasks) {
            if (task.end == null) {
                running.add(new Report.Running(task.id, task.startReported));
            } else if (!task.receipted.isDone()) {
                ended.add(task.id);
                if (System.nanoTime() - task.endReportedAt > REPEAT_AFTER) {
                    repeatEnd(task);
                }
            }
        }
        outbox.send(new Report.Heartbeat(
                executor,
                Machine.boot(),
                host,
                port,
                slots,
                Instant.now(),
                running,
                ended,
                workspaces.openRuns(),
                advert,
                disk.isShort(),
                leaving));
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }
}
