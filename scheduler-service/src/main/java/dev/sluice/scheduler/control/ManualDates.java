package dev.sluice.scheduler.control;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.TimingException;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Recollection;
import dev.sluice.scheduler.loop.SchedulerSettings;
import dev.sluice.scheduler.schedule.ScheduleBook;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Which period a run is for when a person asks for it. */
@Component
final class ManualDates {
    private record Flow(long project, String name) {}

    private final ScheduleBook schedules;
    private final Recollection recollection;
    private final Clock clock;
    private final ZoneId zone;

    ManualDates(ScheduleBook schedules, Recollection recollection, Clock clock, SchedulerSettings settings) {
        this.schedules = schedules;
        this.recollection = recollection;
        this.clock = clock;
        this.zone = settings.server().zone();
    }

    /** The flow's oldest schedule has its say, so that the run can stand in for one of that schedule's. */
    RunDates of(Project project, RunRequest request) {
        Timetable timetable = recollection
                .recall(new Flow(project.id(), request.flow()), this::oldestTimetable)
                .orElse(null);
        try {
            return RunDates.manual(request.date(), timetable, zone, clock.instant());
        } catch (TimingException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "The run's date cannot be used: " + e.getMessage());
        }
    }

    private Optional<Timetable> oldestTimetable(Flow flow) {
        return schedules.ofFlow(flow.project(), flow.name()).stream()
                .map(ScheduleBook.Entry::timetable)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** For a run that does another's work again. What a person asks for is never out of date. */
    RunDates sameAs(RunDates earlier) {
        return new RunDates(
                earlier.date(), earlier.intervalStart(), earlier.intervalEnd(), clock.instant(), earlier.zone(), null);
    }
}
