package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.imports.CutOverRequest;
import dev.sluice.contracts.imports.ImportedSchedule;
import dev.sluice.contracts.imports.SwitchedSchedule;
import dev.sluice.contracts.imports.SwitchedSchedule.Gap;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.timetable.Occurrences;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.platform.access.ProjectGrants;
import dev.sluice.platform.access.Rights;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.loop.Term;
import java.security.Principal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.ObjectUtils;
import org.springframework.stereotype.Component;

/** Takes schedules over from Azkaban, so that no due time gets a run on both sides. */
@Component
public final class Handover {
    private final RunLoop loop;
    private final Schedules.Parts parts;
    private final ScheduleBook book;
    private final ProjectLogs logs;

    Handover(RunLoop loop, Schedules.Parts parts, ScheduleBook book, ProjectLogs logs) {
        this.loop = loop;
        this.parts = parts;
        this.book = book;
        this.logs = logs;
    }

    /** It begins paused, like every schedule of a project that awaits its cut-over. */
    public ScheduleView receive(Project project, ImportedSchedule imported, Principal caller) {
        if (!imported.run().project().equalsIgnoreCase(project.name())) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'run.project' must be '%s'.".formatted(project.name()));
        }
        var grants = new ProjectGrants(project.id(), project.name(), project.grants());
        Optional<Identity> owner =
                parts.owners().askAbout(imported.owner()).filter(it -> Rights.holds(it, Permission.SCHEDULE, grants));
        String name = owner.map(Identity::name).orElseGet(caller::getName);
        ScheduleRow row = loop.call((term, now) -> {
            requireAwaited(project);
            Editing editing = term.duty(Schedules.class).editing();
            Schedule schedule = editing.save(FileSchedule.AZKABAN, imported.timing(), imported.run(), name, now)
                    .schedule();
            // Only now, because whether the server has an OS user for such work need not be settled until the cut-over.
            if (owner.filter(it -> !it.hasGlobally(Permission.ADMIN)).isPresent()) {
                editing.redefine(
                        schedule, schedule.definition().running(imported.run().asConfined()), null, now);
            }
            return schedule::stored;
        });
        logs.note(row, caller, "Imported the " + row.title());
        return view(row);
    }

    /** @param alongside what is to be stored with it, or not at all */
    public List<SwitchedSchedule> cutOver(
            Project project, CutOverRequest request, Principal caller, BiConsumer<Term, Instant> alongside) {
        Map<Schedule, Optional<Gap>> gaps = loop.call((term, now) -> {
            requireAwaited(project);
            Editing editing = term.duty(Schedules.class).editing();
            var found = new LinkedHashMap<Schedule, Optional<Gap>>();
            editing.ofProject(project.id()).forEach(schedule -> found.put(schedule, Optional.empty()));
            List<Schedule> wanted = found.keySet().stream()
                    .filter(it -> it.isPaused() && !request.leavePaused().contains(it.id()))
                    .toList();
            wanted.stream()
                    .filter(schedule -> schedule.unfit() == null)
                    .forEach(schedule -> parts.requests()
                            .checkTemplate(project, schedule.definition().run()));
            for (Schedule schedule : wanted) {
                Instant lastRun =
                        request.lastRuns().getOrDefault(schedule.stored().flow(), Instant.EPOCH);
                found.put(
                        schedule,
                        Breakage.guard(schedule, () -> gap(schedule, lastRun, now))
                                .flatMap(gap -> gap));
                // Azkaban's clock may be ahead, so that it has run a due time which is still to come here.
                editing.switchOn(schedule, ObjectUtils.max(now, lastRun), now);
            }
            alongside.accept(term, now);
            return () -> found;
        });
        List<SwitchedSchedule> all = gaps.entrySet().stream()
                .map(it -> new SwitchedSchedule(
                        view(it.getKey().stored()), it.getValue().orElse(null)))
                .toList();
        gaps.keySet().stream()
                .map(Schedule::stored)
                .filter(row -> !row.paused())
                .forEach(row -> logs.note(row, caller, "Cut over from Azkaban to the " + row.title()));
        return all;
    }

    private static Optional<Gap> gap(Schedule schedule, Instant lastRun, Instant now) {
        Occurrences passed = schedule.timetable()
                .occurrences()
                .dueAfter(ObjectUtils.max(lastRun, schedule.definition().timedAt()))
                .dueBy(now);
        RunDates first = passed.first();
        return first == null
                ? Optional.empty()
                : Optional.ofNullable(passed.last()).map(last -> new Gap(first, last));
    }

    /** Read again on the loop's thread, where the cut-over happens. */
    private void requireAwaited(Project project) {
        if (!parts.catalog().project(project.name()).awaitsCutOver()) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "Project '%s' has been cut over, or was not imported. Use the calls on /schedules."
                            .formatted(project.name()));
        }
    }

    private ScheduleView view(ScheduleRow row) {
        return book.reader().apply(row).view();
    }
}
