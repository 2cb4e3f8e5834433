package dev.sluice.cli.schedule;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Consent;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.LedgerEntry;
import dev.sluice.contracts.schedule.ScheduleRequest;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.timetable.Timing;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schedules",
        description = "List, set, pause and resume schedules.",
        footer = {"sluice schedules", "sluice schedules set sales daily --cron '0 2 * * *'"})
public final class SchedulesCommand extends RemoteCommand implements Runnable {

    static final class When {
        @Option(
                names = "--cron",
                paramLabel = "EXPRESSION",
                description = "As in Unix or Quartz, or a preset such as @daily.")
        private @Nullable String cron;

        @Option(names = "--every", paramLabel = "DURATION", description = "In place of --cron: such as 90m.")
        private @Nullable String every;

        @Option(names = "--at", paramLabel = "TIME", description = "In place of --cron: one time only.")
        private @Nullable String at;

        @Option(names = "--timezone", paramLabel = "ZONE", description = "Default: the server's.")
        private @Nullable String zone;

        @Option(names = "--start", paramLabel = "DATE", description = "The first logical date.")
        private @Nullable String start;

        @Option(names = "--end", paramLabel = "DATE", description = "The last logical date.")
        private @Nullable String end;

        @Option(
                names = "--catchup",
                paramLabel = "latest|all|none",
                description = "Which missed times get a run (default: latest).")
        private Timing.@Nullable CatchUp catchUp;

        @Option(names = "--calendar", paramLabel = "NAME", description = "Run only on its working days.")
        private @Nullable String calendar;

        Timing timing() {
            return new Timing(cron, every, null, at, zone, start, end, null, null, catchUp, calendar, null);
        }
    }

    @Override
    public void run() {
        list(null, null);
    }

    @Command(description = "List schedules, with their next due times.", footer = "sluice schedules list sales")
    void list(
            @Parameters(paramLabel = "PROJECT", arity = "0..1") @Nullable String project,
            @Parameters(paramLabel = "FLOW", arity = "0..1") @Nullable String flow) {
        reportAll(
                server().pages(Route.to("/schedules").with("project", project).with("flow", flow), ScheduleView.class),
                "There are no such schedules.",
                new Table("ID", "PROJECT", "FLOW", "NAME", "STATUS", "NEXT", "WHEN"),
                (table, it) ->
                        table.row(it.id(), it.project(), it.flow(), it.name(), it.status(), nextDue(it), it.words()));
    }

    @Command(description = "Show a schedule.", footer = "sluice schedules show 7")
    void show(@Parameters(paramLabel = "ID") long id) {
        describe(server().get(Route.to("/schedules/{}", id), ScheduleView.class));
    }

    @Command(
            description = "Make a schedule, or replace the timing and all run options of the one with that name.",
            footer = "sluice schedules set sales daily --cron '0 2 * * *' --timezone Europe/Berlin --param region=eu")
    void set(
            @Parameters(paramLabel = "PROJECT") String project,
            @Parameters(paramLabel = "FLOW") String flow,
            @Option(names = "--name", paramLabel = "NAME", description = "Default: 'default'.") @Nullable String name,
            @Mixin When when,
            @Option(
                            names = "--param",
                            paramLabel = "KEY=VALUE",
                            description = "A parameter of each run. May be repeated.")
                    @Nullable
                    Map<String, String> parameters) {
        var run =
                new RunRequest(project, flow, null, parameters, null, null, null, null, null, null, null, null, false);
        describe(server().put(
                        Route.to("/schedules"), new ScheduleRequest(name, when.timing(), run), ScheduleView.class));
    }

    @Command(description = "Start no runs until it is resumed.", footer = "sluice schedules pause 7")
    void pause(@Parameters(paramLabel = "ID") long id) {
        act(id, "pause");
    }

    @Command(description = "Undo a pause.", footer = "sluice schedules resume 7")
    void resume(@Parameters(paramLabel = "ID") long id) {
        act(id, "resume");
    }

    @Command(
            name = "take-over",
            description = "Become its owner, as whom its runs are submitted.",
            footer = "sluice schedules take-over 7")
    void takeOver(@Parameters(paramLabel = "ID") long id) {
        act(id, "take-over");
    }

    @Command(description = "List what became of each due time, newest first.", footer = "sluice schedules history 7")
    void history(
            @Parameters(paramLabel = "ID") long id,
            @Option(
                            names = {"-n", "--limit"},
                            paramLabel = "N",
                            defaultValue = "20",
                            description = "How many (default: 20).")
                    int limit) {
        reportAll(
                server().pages(Route.to("/schedules/{}/ledger", id), LedgerEntry.class, limit),
                "The schedule has not been due yet.",
                new Table("DUE", "TIMES", "OUTCOME", "RUN", "REASON"),
                (table, it) -> table.row(it.due(), it.count(), it.outcome(), it.run(), it.reason()));
    }

    @Command(
            description = "Delete a schedule and its history. Its runs stay.",
            footer = "sluice schedules delete 7 --yes")
    void delete(@Parameters(paramLabel = "ID") long id, @Mixin Consent consent) {
        Route route = Route.to("/schedules/{}", id);
        ScheduleView it = server().get(route, ScheduleView.class);
        consent.ask(terminal(), "Delete schedule '%s' of %s/%s?".formatted(it.name(), it.project(), it.flow()));
        delete(route, "schedule", id);
    }

    private void act(long id, String action) {
        ScheduleView it = server().post(Route.to("/schedules/{}/{}", id, action), Map.of(), ScheduleView.class);
        report(
                it,
                "Schedule %s of %s/%s is %s, and belongs to %s.",
                id,
                it.project(),
                it.flow(),
                it.status(),
                it.owner());
    }

    private void describe(ScheduleView it) {
        report(
                it,
                new Table()
                        .fact("Schedule", it.id())
                        .fact("Flow", it.project() + "/" + it.flow())
                        .fact("Name", it.name())
                        .fact("When", it.words())
                        .fact("Status", it.status())
                        .fact("Reason", it.reason())
                        .fact("Next due", nextDue(it))
                        .fact("Source", it.source())
                        .fact("Owner", it.owner())
                        .fact("Parameters", it.run().parameters()));
    }

    private static @Nullable Instant nextDue(ScheduleView schedule) {
        return schedule.next() == null ? null : schedule.next().due();
    }
}
