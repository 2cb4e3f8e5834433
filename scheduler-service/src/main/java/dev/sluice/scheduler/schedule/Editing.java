package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.LedgerEntry.Outcome;
import dev.sluice.contracts.schedule.ScheduleView.Source;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Project;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Changes to schedules, on the loop's thread. Each checks all that it can refuse before it changes anything. */
final class Editing {
    private static final Schedule.Stop BEFORE_CUT_OVER =
            new Schedule.Stop(Outcome.PAUSED, "it was due before the cut-over from Azkaban");

    record Saved(Schedule schedule, boolean isNew) {}

    private final Schedules.Parts parts;
    private final OpenSchedules open;
    private final Firing firing;
    private final Ownership ownership;

    Editing(Schedules.Parts parts, OpenSchedules open, Firing firing, Ownership ownership) {
        this.parts = parts;
        this.open = open;
        this.firing = firing;
        this.ownership = ownership;
    }

    Saved save(String name, Timing timing, RunRequest run, String user, Instant now) {
        Project project = check(run);
        Definition definition = definition(Source.API, user, run, timing, null, now);
        Optional<Schedule> present = open
                .select(
                        parts.store().named(project.id(), run.flow(), name),
                        schedule -> schedule.stored().projectId() == project.id()
                                && schedule.stored().flow().equals(run.flow())
                                && schedule.stored().name().equals(name))
                .stream()
                .findFirst();
        present.ifPresent(Editing::checkNotFromFile);
        if (present.filter(schedule -> schedule.definition().isTimedLike(definition))
                .isEmpty()) {
            Previews.of(definition.timing(), parts.settings().server().zone(), open::calendar, now, 1);
        }
        present.ifPresent(schedule -> redefine(schedule, definition, null, now));
        Schedule saved = present.orElseGet(() -> open.create(project, name, definition));
        ownership.claimed(saved, project, now);
        return new Saved(saved, present.isEmpty());
    }

    /** Options decide what jobs do, so nobody may leave theirs to run in another's name. */
    Schedule replaceRun(long id, RunRequest run, String user, Instant now) {
        Schedule schedule = get(id);
        checkNotFromFile(schedule);
        if (!run.project().equalsIgnoreCase(schedule.stored().project())
                || !run.flow().equals(schedule.stored().flow())) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "Schedule %d runs flow '%s' of project %s. Make a new schedule for another flow."
                            .formatted(
                                    id,
                                    schedule.stored().flow(),
                                    schedule.stored().project()));
        }
        Project project = check(run);
        redefine(schedule, schedule.definition().running(run).ownedBy(user), null, now);
        ownership.claimed(schedule, project, now);
        return schedule;
    }

    Schedule takeOver(long id, String user, boolean confine, Instant now) {
        Schedule schedule = get(id);
        Project project = parts.catalog().project(schedule.stored().project());
        Definition taken = schedule.definition().ownedBy(user);
        redefine(schedule, confine ? taken.running(taken.run().asConfined()) : taken, schedule.unfit(), now);
        ownership.claimed(schedule, project, now);
        return schedule;
    }

    Schedule setPaused(long id, boolean paused, Instant now) {
        Schedule schedule = get(id);
        if (!paused) {
            checkCutOver(schedule.stored().project());
        }
        if (schedule.isPaused() != paused) {
            firing.change(schedule, now, () -> schedule.setPaused(paused));
        }
        return schedule;
    }

    List<Schedule> ofProject(long project) {
        return open.select(
                parts.store().ofProject(project), schedule -> schedule.stored().projectId() == project);
    }

    /** Resumes it, and gives no due time up to {@code theirsUntil} a run, whatever its rule for catching up. */
    void switchOn(Schedule schedule, Instant theirsUntil, Instant now) {
        firing.giveUp(schedule, theirsUntil, BEFORE_CUT_OVER, now);
        schedule.setPaused(false);
    }

    Schedule delete(long id) {
        Schedule schedule = get(id);
        // Once its flow is gone there is no file to take it out of.
        if (schedule.unfit() == null) {
            checkNotFromFile(schedule);
        }
        open.remove(schedule);
        return schedule;
    }

    Definition definition(
            Source source, String owner, RunRequest run, Timing timing, @Nullable Integer version, Instant now) {
        return new Definition(
                source, owner, run, timing, parts.settings().server().zone().getId(), now, version);
    }

    /** A schedule keeps its position, even if it is behind, unless its times change or it stops or starts. */
    void redefine(Schedule schedule, Definition definition, @Nullable String unfit, Instant now) {
        boolean freed = schedule.isBarred()
                && !definition.owner().equals(schedule.definition().owner());
        Runnable edit = () -> {
            if (freed) {
                schedule.setBarredAt(null);
            }
            schedule.define(definition);
            schedule.setUnfit(unfit);
        };
        if (!freed && definition.isTimedLike(schedule.definition()) && Objects.equals(unfit, schedule.unfit())) {
            edit.run();
        } else {
            firing.change(schedule, now, edit);
        }
        firing.mend(schedule, now);
    }

    private Schedule get(long id) {
        return open.open(parts.store().get(id)).orElseThrow(() -> ScheduleStore.notFound(id));
    }

    private Project check(RunRequest run) {
        if (run.date() != null) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "A schedule gives each of its runs a date. Leave 'run.date' out.");
        }
        Project project = parts.catalog().project(run.project());
        parts.requests().checkTemplate(project, run);
        return project;
    }

    private void checkCutOver(String project) {
        if (parts.catalog().findProject(project).filter(Project::awaitsCutOver).isPresent()) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "Project %s is being moved from Azkaban, which may still run this flow.".formatted(project)
                            + " An admin switches its schedules on with 'sluice import cut-over'.");
        }
    }

    private static void checkNotFromFile(Schedule schedule) {
        if (schedule.definition().source() == Source.FILE) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "The %s is written in the flow's file. Change it there and upload again, or pause it."
                            .formatted(schedule.stored().title()));
        }
    }
}
