package dev.sluice.scheduler.backfill;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.backfill.BackfillPreview;
import dev.sluice.contracts.backfill.BackfillPreview.Entry;
import dev.sluice.contracts.backfill.BackfillRequest;
import dev.sluice.contracts.catalog.ProjectState.JobOverride;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.submit.Confinement;
import dev.sluice.scheduler.submit.RunRequests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.springframework.stereotype.Component;

/** Refuses what is wrong with a request for a backfill, and works out what it would do. It changes nothing. */
@Component
final class BackfillPlanner {

    private static final int MOST_ACTIVE_RUNS = 1_000;

    private final Catalog catalog;
    private final DateRanges ranges;
    private final RunRequests requests;
    private final PastRuns pastRuns;

    BackfillPlanner(Catalog catalog, DateRanges ranges, RunRequests requests, PastRuns pastRuns) {
        this.catalog = catalog;
        this.ranges = ranges;
        this.requests = requests;
        this.pastRuns = pastRuns;
    }

    BackfillPlan plan(BackfillRequest request, String user) {
        RunRequest asked = Confinement.ofCaller(request.run());
        Project project = catalog.project(asked.project());
        Graph graph = catalog.currentVersion(project).graph(asked.flow());
        checkOptions(request, graph);
        ScheduleView schedule = ranges.scheduleFor(project.id(), request);
        var plan = new BackfillPlan(
                project.id(),
                schedule.id(),
                schedule.name(),
                request,
                ranges.of(schedule, request),
                RunOverlay.of(project.name(), schedule.run(), asked),
                ObjectUtils.firstNonNull(
                        asked.maxActiveRuns(),
                        schedule.run().maxActiveRuns(),
                        graph.flow().rules().maxActiveRuns(),
                        1),
                RunOverlay.summary(schedule.run(), asked, request.summaryTo()));
        // What would refuse each of its runs refuses the backfill.
        RunDates first = Objects.requireNonNull(plan.range().occurrences().first());
        requests.check(project, plan.runOf(graph), user, new Origin(RunKind.BACKFILL, schedule.id(), null), first);
        if (!request.force() && !DateUse.isShownBy(graph, plan.run(), overridesOf(project, graph))) {
            throw new ApiException(
                    ErrorCode.DATE_NOT_USED,
                    ("Flow %s shows no use of the date, so every run would do the same work. Pass it a parameter such"
                                    + " as dt=${run.date|yyyyMMdd}. If its scripts read SLUICE_RUN_DATE or the like from"
                                    + " the environment, go ahead with --force (\"force\": true in the API).")
                            .formatted(asked.flow()));
        }
        return plan;
    }

    BackfillPreview preview(BackfillPlan plan) {
        Project project = catalog.project(plan.run().project());
        RunRequest run =
                plan.runOf(catalog.currentVersion(project).graph(plan.run().flow()));
        List<RunDates> dates = plan.datesAfter(plan.range().occurrences(), null).toList();
        List<Entry> entries = new ArrayList<>();
        for (int from = 0; from < dates.size(); from += PastRuns.MOST_DATES) {
            List<RunDates> some = dates.subList(from, Math.min(dates.size(), from + PastRuns.MOST_DATES));
            entries.addAll(pastRuns.judge(plan, run, some, Stream.empty()));
        }
        return new BackfillPreview(
                plan.schedule(),
                entries.size(),
                (int) entries.stream().filter(Entry::getsRun).count(),
                plan.maxActiveRuns(),
                entries.stream().limit(BackfillPreview.MOST_ENTRIES).toList());
    }

    private static void checkOptions(BackfillRequest request, Graph graph) {
        RunRequest run = request.run();
        Integer atOnce = run.maxActiveRuns();
        refuseIf(
                atOnce != null && (atOnce < 1 || atOnce > MOST_ACTIVE_RUNS),
                "A backfill may have from 1 to %d runs at once, not %d.".formatted(MOST_ACTIVE_RUNS, atOnce));
        refuseIf(
                run.date() != null || run.overlap() != null,
                "A backfill's runs take no 'date' or 'overlap'. Use 'from', 'to' and 'maxActiveRuns'.");
        refuseIf(
                request.downstream() && request.only().isEmpty(),
                "'downstream' needs 'only', to name the jobs from which to go on.");
        refuseIf(
                request.reverse()
                        && graph.nodes().stream()
                                .anyMatch(node -> node.plan().rules().dependsOnPast()),
                "Flow %s has a job with dependsOnPast, so its dates have to go oldest first. Leave out 'reverse'."
                        .formatted(run.flow()));
    }

    private List<Map<String, String>> overridesOf(Project project, Graph graph) {
        Set<Integer> positions = graph.nodes().stream().map(Node::position).collect(Collectors.toSet());
        return catalog.overrides(project.id()).stream()
                .filter(version -> Objects.equals(version.version(), project.version()))
                .flatMap(version -> version.overrides().stream())
                .filter(override -> positions.contains(override.node()))
                .map(JobOverride::properties)
                .toList();
    }

    private static void refuseIf(boolean wrong, String detail) {
        if (wrong) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, detail);
        }
    }
}
