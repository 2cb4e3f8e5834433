package dev.sluice.contracts.imports;

import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.timetable.RunDates;
import org.jspecify.annotations.Nullable;

/** A schedule after its project's cut-over. */
public record SwitchedSchedule(
        ScheduleView schedule, @Nullable Gap gap) {

    /** The due times between Azkaban's last run of the flow and the cut-over, which neither side has run. */
    public record Gap(RunDates first, RunDates last) {}
}
