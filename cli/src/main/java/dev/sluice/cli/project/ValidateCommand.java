package dev.sluice.cli.project;

import dev.sluice.cli.remote.ReportingCommand;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.cli.terminal.Text;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.LoadedProject;
import dev.sluice.flow.project.Problem;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.flow.timetable.Timing.CatchUp;
import dev.sluice.flow.timetable.TimingException;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "validate",
        description = "Check a project as an upload would, with no server.",
        footer = {"sluice validate .", "sluice validate etl.zip --json"})
public final class ValidateCommand extends ReportingCommand implements Callable<Integer> {
    private static final int MOST_FLOWS_LISTED = 50;

    private record Verdict(boolean valid, List<String> flows, List<Problem> problems) {}

    @Mixin
    private final LocalProject project = new LocalProject();

    @Override
    public Integer call() throws IOException {
        LoadedProject loaded = project.load(project.jobTypes());
        ProjectPlan plan = loaded.plan();
        List<FlowPlan> flows = plan == null
                ? List.of()
                : plan.flows().values().stream().filter(flow -> !flow.inline()).toList();
        if (wantsJson()) {
            printJson(new Verdict(plan != null, flows.stream().map(FlowPlan::id).toList(), loaded.problems()));
        } else {
            show(loaded, flows, terminal());
        }
        return plan == null ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private static void show(LoadedProject loaded, List<FlowPlan> flows, Terminal out) {
        loaded.problems().forEach(problem -> out.say("%s", problem.message()));
        String warnings = loaded.warnings().isEmpty()
                ? ""
                : ", " + Text.count(loaded.warnings().size(), "warning");
        ProjectPlan plan = loaded.plan();
        if (plan == null) {
            out.say("Not valid: %s%s.", Text.count(loaded.errors().size(), "error"), warnings);
            return;
        }
        out.say("Valid: %s%s.", Text.count(flows.size(), "flow"), warnings);
        flows.stream().limit(MOST_FLOWS_LISTED).forEach(flow -> {
            long jobs = new Graph(plan, flow)
                    .nodes().stream().filter(node -> !node.isFlow()).count();
            out.say("  %s: %s (%s)", flow.id(), Text.count(jobs, "job"), flow.file());
            flow.rules().schedules().forEach(it -> out.say("    schedule %s: %s", it.name(), inWords(it.timing())));
        });
        if (flows.size() > MOST_FLOWS_LISTED) {
            out.say("  and %d more", flows.size() - MOST_FLOWS_LISTED);
        }
    }

    /** By this machine's zone where the schedule names none, and as if every day were a working day. */
    private static String inWords(Timing timing) {
        Instant now = Instant.now();
        try {
            var timetable = Timetable.of(timing, ZoneId.systemDefault(), now, null);
            RunDates next = timetable.catchUp() == CatchUp.ALL ? timetable.first() : timetable.nextAfter(now);
            return next == null
                    ? timetable.inWords() + "; no due time left"
                    : "%s; %s due %s for %s%s"
                            .formatted(
                                    timetable.inWords(),
                                    next.due().isBefore(now) ? "catches up from the run" : "next",
                                    Dates.inWords(next.due(), next.zone()),
                                    LocalDate.ofInstant(next.date(), next.zone()),
                                    timing.calendar() == null ? "" : ", if that is a working day");
        } catch (TimingException hasRunOut) {
            return "no due time left";
        }
    }
}
