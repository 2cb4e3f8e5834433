package dev.sluice.cli.imports;

import dev.sluice.cli.azkaban.Azkaban;
import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.cli.azkaban.Timetables;
import dev.sluice.cli.json.Json;
import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.imports.CutOverRequest;
import dev.sluice.contracts.imports.SwitchedSchedule;
import dev.sluice.contracts.imports.SwitchedSchedule.Gap;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.flow.timetable.RunDates;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** Makes sure that Azkaban has let go of a project, takes its last changes, and switches its schedules on. */
final class CutOver {
    private final Move move;
    private final Azkaban azkaban;
    private final String name;
    private final Findings findings;

    CutOver(Move move, Azkaban azkaban, String name, Findings findings) {
        this.move = move;
        this.azkaban = azkaban;
        this.name = name;
        this.findings = findings;
    }

    /** The ways in which Azkaban would still start its flows by itself, each with its fix. */
    static List<String> stillScheduled(Timetables timetables, AzkabanProject project) {
        var ways = new ArrayList<String>();
        for (String flow : timetables.flowsOf(project.name())) {
            ways.add("Azkaban still schedules flow '%s'. Remove that schedule there.".formatted(flow));
        }
        for (String flow : project.flows()) {
            if (project.triggers().fires(flow)) {
                ways.add("The trigger of flow '%s' still fires in Azkaban. Pause it there.".formatted(flow));
            } else if (project.triggers().waits(flow)) {
                ways.add("The trigger of flow '%s' has fired in Azkaban, and waits. Let it end, or kill it."
                        .formatted(flow));
            }
        }
        return ways;
    }

    /** @param theirs empty if Azkaban no longer has it */
    void run(Optional<AzkabanProject> theirs, boolean named) {
        if (move.sluice().importOf(name).orElseThrow().cutOverAt() != null) {
            findings.note("It has been cut over already.");
            theirs.ifPresent(project -> stillScheduled(azkaban.timetables(), project)
                    .forEach(how -> findings.fail("It may run twice. %s", how)));
            return;
        }
        if (theirs.isEmpty() && !named) {
            findings.fail("Azkaban does not show this project any more. If it is to run here, give its whole name.");
            return;
        }
        theirs.ifPresent(this::catchUpAndCheck);
        if (!move.sluice().runsUsersWork()) {
            move.sluice().schedules(name).stream()
                    .filter(schedule -> schedule.run().confined())
                    .forEach(schedule -> findings.fail(
                            "%s is %s's, who is no admin. Start Sluice with --job-user or --trust-all-users.",
                            ScheduleImport.title(schedule.flow(), schedule.name()), schedule.owner()));
        }
        if (findings.hasFailed()) {
            findings.note("Its schedules stay paused.");
        } else if (move.dryRun()) {
            findings.note("It is ready for its cut-over.");
        } else {
            switchOn(theirs);
        }
    }

    /**
     * It catches up even if it refuses, or a schedule that is removed on its advice would be lost if it is new. It looks
     * twice, because catching up can take minutes.
     */
    private void catchUpAndCheck(AzkabanProject theirs) {
        List<String> before = obstacles(theirs);
        new ProjectImport(move, theirs, findings).run(azkaban.timetables());
        (before.isEmpty() ? obstacles(theirs) : before).forEach(how -> findings.fail("%s", how));
        if (move.dryRun() && findings.hasChanges() && !before.isEmpty()) {
            findings.warn("Azkaban has changes that are not here yet. Import them before you remove anything there.");
        }
    }

    /** Schedules before runs, so that one which fires and is then removed cannot slip between the two. */
    private List<String> obstacles(AzkabanProject theirs) {
        var obstacles = new ArrayList<>(stillScheduled(azkaban.timetables(), theirs));
        for (String flow : theirs.flows()) {
            List<String> running = theirs.executions(flow).unfinished();
            if (!running.isEmpty()) {
                obstacles.add("Azkaban still runs flow '%s', as execution %s. Let it end, or kill it."
                        .formatted(flow, String.join(", ", running)));
            }
        }
        return obstacles;
    }

    private void switchOn(Optional<AzkabanProject> theirs) {
        Notes notes = Notes.of(move, name);
        var lastRuns = new HashMap<String, Instant>();
        var idle = new ArrayList<Long>();
        for (ScheduleView schedule : move.sluice().schedules(name)) {
            theirs.flatMap(project -> project.executions(schedule.flow()).lastSubmitted())
                    .ifPresent(time -> lastRuns.put(schedule.flow(), time));
            if (ScheduleImport.whyIdle(notes, schedule) != null) {
                idle.add(schedule.id());
            }
        }
        List<String> locked = move.sluice().server().list(Route.to("/projects/{}/flows", name), FlowView.class).stream()
                .filter(flow -> flow.lock().locked())
                .map(FlowView::id)
                .toList();
        Route route = Route.to("/imports/projects/{}/cut-over", name);
        for (Object each : move.sluice().server().post(route, new CutOverRequest(lastRuns, idle), List.class)) {
            tell(Json.as(each, SwitchedSchedule.class), notes, locked);
        }
        findings.changed("cut-over", 1);
    }

    private void tell(SwitchedSchedule switched, Notes notes, List<String> locked) {
        ScheduleView schedule = switched.schedule();
        String title = ScheduleImport.title(schedule.flow(), schedule.name());
        RunDates next = schedule.next();
        if (schedule.paused()) {
            findings.warn("%s stays paused after the cut-over: %s.", title, ScheduleImport.whyIdle(notes, schedule));
        } else if (schedule.reason() != null) {
            findings.warn("%s is suspended: %s.", title, schedule.reason());
        } else if (next != null && locked.contains(schedule.flow())) {
            findings.warn("%s is on, but starts nothing while the flow is locked.", title);
        } else if (next != null) {
            findings.note(
                    "%s is on. It is next due at %s (%s).",
                    title, Dates.inWords(next.due(), schedule.zone()), schedule.zone());
        }
        Gap gap = switched.gap();
        if (gap != null) {
            String first = Dates.inWords(gap.first().due(), schedule.zone());
            String last = Dates.inWords(gap.last().due(), schedule.zone());
            findings.warn(
                    "%s was due %s, which neither side has run. To run that: sluice backfill %s %s --schedule %s --from %s --to %s",
                    title,
                    first.equals(last) ? "at " + first : "from %s to %s".formatted(first, last),
                    word(name),
                    word(schedule.flow()),
                    word(schedule.name()),
                    gap.first().date(),
                    gap.last().date());
        }
    }

    /** For a command that will be pasted into a shell. */
    private static String word(String text) {
        return text.matches("\\w[\\w.:-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
