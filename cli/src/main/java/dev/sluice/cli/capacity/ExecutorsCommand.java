package dev.sluice.cli.capacity;

import dev.sluice.cli.remote.Patience;
import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Table;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.run.ExecutorView;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "executors",
        description = "List the executors, and drain one.",
        footer = {"sluice executors", "sluice executors drain 2 --wait"})
public final class ExecutorsCommand extends RemoteCommand implements Runnable {
    private static final Duration POLL = Duration.ofMillis(500);

    private enum State {
        ACTIVE,
        DRAINING,
        SHORT_OF_DISK,
        INACTIVE
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the executors.", footer = "sluice executors list")
    void list() {
        reportAll(
                server().list(Route.to("/executors"), ExecutorView.class),
                "No executor has reported to the server.",
                new Table("ID", "ADDRESS", "STATE", "BUSY", "SLOTS", "RUNS", "QUEUES"),
                (table, it) -> table.row(
                        it.id(),
                        it.host() + ":" + it.port(),
                        stateOf(it),
                        it.busy(),
                        it.slots(),
                        it.runs(),
                        it.queues()));
    }

    @Command(description = "Show what an executor can run, and is running.", footer = "sluice executors show 2")
    void show(@Parameters(paramLabel = "ID") long id) {
        ExecutorView it = get(id);
        Table facts = new Table()
                .fact("Executor", it.id())
                .fact("Address", it.host() + ":" + it.port())
                .fact("State", stateOf(it))
                .fact("Slots", it.slots())
                .fact("Queues", it.queues())
                .fact("Job types", it.types())
                .fact("Clients", it.clients())
                .fact("Runs", it.runs());
        report(it, JobLists.add(facts, "Running", it.running()));
    }

    @Command(
            description = "Let an executor finish its runs, and give it no new ones.",
            footer = "sluice executors drain 2 --wait")
    void drain(
            @Parameters(paramLabel = "ID") long id,
            @Option(
                            names = {"-w", "--wait"},
                            description = "Wait until it has no jobs or runs left.")
                    boolean wait)
            throws InterruptedException {
        ExecutorView executor = server().put(Route.to("/executors/{}/drain", id), Map.of(), ExecutorView.class);
        while (wait && (executor.busy() > 0 || executor.runs() > 0)) {
            Thread.sleep(POLL.toMillis());
            executor = Patience.insist(terminal(), () -> get(id));
            if (!executor.draining()) {
                throw new IllegalStateException(
                        "Executor %s is no longer draining: somebody has undone it.".formatted(id));
            }
        }
        tell(executor);
    }

    @Command(description = "Let it take new runs again.", footer = "sluice executors undrain 2")
    void undrain(@Parameters(paramLabel = "ID") long id) {
        tell(server().call(new Request("DELETE", Route.to("/executors/{}/drain", id)), ExecutorView.class));
    }

    private ExecutorView get(long id) {
        return server().get(Route.to("/executors/{}", id), ExecutorView.class);
    }

    private void tell(ExecutorView it) {
        report(
                it,
                "Executor %s is %s, with %s and %s.",
                it.id(),
                stateOf(it),
                Text.count(it.busy(), "job"),
                Text.count(it.runs(), "run"));
    }

    private static State stateOf(ExecutorView executor) {
        if (executor.draining()) {
            return State.DRAINING;
        }
        if (executor.shortOfDisk()) {
            return State.SHORT_OF_DISK;
        }
        return executor.active() ? State.ACTIVE : State.INACTIVE;
    }
}
