package dev.sluice.cli.capacity;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Table;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.capacity.PoolRequest;
import dev.sluice.contracts.capacity.PoolView;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pools",
        description = "List and size the pools that limit how many jobs run at once.",
        footer = {"sluice pools", "sluice pools set warehouse 4"})
public final class PoolsCommand extends RemoteCommand implements Runnable {

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the pools.", footer = "sluice pools list")
    void list() {
        reportAll(
                server().list(Route.to("/pools"), PoolView.class),
                "There are no pools. 'sluice pools set NAME SLOTS' makes one.",
                new Table("NAME", "SLOTS", "USED", "WAITING", "PER EXECUTOR", "DESCRIPTION"),
                (table, it) -> table.row(
                        it.name(), it.slots(), it.used(), it.waiters().count(), it.perExecutor(), it.description()));
    }

    @Command(
            description = "Show which jobs hold a pool's slots, and which wait.",
            footer = "sluice pools show warehouse")
    void show(@Parameters(paramLabel = "POOL") String name) {
        PoolView pool = server().get(route(name), PoolView.class);
        Table facts = new Table()
                .fact("Pool", pool.name())
                .fact("Description", pool.description())
                .fact("Slots", slots(pool))
                .fact("Used", pool.used());
        report(pool, JobLists.add(JobLists.add(facts, "Holding", pool.holders()), "Waiting", pool.waiters()));
    }

    @Command(
            description = "Make or resize a pool. What is left out stays as it is.",
            footer = "sluice pools set warehouse 4")
    void set(
            @Parameters(paramLabel = "POOL") String name,
            @Parameters(paramLabel = "SLOTS", description = "With 0, none of its jobs starts.") int slots,
            @Option(
                            names = "--per-executor",
                            negatable = true,
                            description = "Whether each executor has so many of its own.")
                    @Nullable
                    Boolean perExecutor,
            @Option(names = "--description", paramLabel = "TEXT", description = "What it protects.") @Nullable
                    String description) {
        Optional<PoolView> old = server().find(route(name), PoolView.class);
        var request = new PoolRequest(
                slots,
                perExecutor == null ? old.map(PoolView::perExecutor).orElse(false) : perExecutor,
                description == null ? old.map(PoolView::description).orElse(null) : description);
        PoolView pool = server().put(route(name), request, PoolView.class);
        report(pool, "Pool %s has %s.", pool.name(), slots(pool));
    }

    @Command(description = "Delete a pool.", footer = "sluice pools delete warehouse")
    void delete(@Parameters(paramLabel = "POOL") String name) {
        delete(route(name), "pool", name);
    }

    private static String slots(PoolView pool) {
        return Text.count(pool.slots(), "slot") + (pool.perExecutor() ? " on each executor" : "");
    }

    private static Route route(String name) {
        return Route.to("/pools/{}", name);
    }
}
