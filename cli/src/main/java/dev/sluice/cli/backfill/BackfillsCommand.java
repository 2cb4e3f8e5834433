package dev.sluice.cli.backfill;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.backfill.BackfillView;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "backfills",
        description = "List, follow, pause, resume or cancel backfills.",
        footer = {"sluice backfills list sales", "sluice backfills wait 3"})
public final class BackfillsCommand extends RemoteCommand implements Runnable {
    private static final int MOST_LISTED = 100;

    @Override
    public void run() {
        list(null);
    }

    @Command(description = "List the latest 100 backfills.", footer = "sluice backfills list sales")
    void list(@Parameters(paramLabel = "PROJECT", arity = "0..1") @Nullable String project) {
        reportAll(
                server().pages(Route.to("/backfills").with("project", project), BackfillView.class, MOST_LISTED),
                "There are no backfills.",
                new Table("ID", "PROJECT", "FLOW", "STATUS", "OWNER", "PROGRESS"),
                (table, it) -> table.row(
                        it.id(),
                        it.project(),
                        it.flow(),
                        it.status(),
                        it.owner(),
                        it.progress().inWords()));
    }

    @Command(description = "Show how far a backfill has got.", footer = "sluice backfills show 3")
    void show(@Parameters(paramLabel = "ID") long id) {
        tell(get(id));
    }

    @Command(
            name = "wait",
            description = "Show progress until the end, and exit with 1 unless all runs succeed.",
            footer = "sluice backfills wait 3")
    int await(@Parameters(paramLabel = "ID") long id) throws InterruptedException {
        return new BackfillWatch(server(), terminal(), wantsJson()).untilEnd(get(id));
    }

    @Command(description = "Start no more of its runs.", footer = "sluice backfills pause 3")
    void pause(@Parameters(paramLabel = "ID") long id) {
        act(id, "pause");
    }

    @Command(description = "Carry on after a pause.", footer = "sluice backfills resume 3")
    void resume(@Parameters(paramLabel = "ID") long id) {
        act(id, "resume");
    }

    @Command(description = "End it for good.", footer = "sluice backfills cancel 3")
    void cancel(@Parameters(paramLabel = "ID") long id) {
        act(id, "cancel");
    }

    private BackfillView get(long id) {
        return server().get(Route.to("/backfills/{}", id), BackfillView.class);
    }

    private void act(long id, String action) {
        tell(server().post(Route.to("/backfills/{}/{}", id, action), Map.of(), BackfillView.class));
    }

    private void tell(BackfillView backfill) {
        report(backfill, "%s", BackfillWatch.line(backfill));
    }
}
