package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.ScheduleView.Source;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.flow.timetable.WorkCalendar;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a person or a file says of a schedule.
 *
 * @param serverZone the server's zone when it was saved, so that all schedulers agree on its times. It is text, so that
 *     a zone which this JVM does not know breaks one schedule and not the reading of all.
 * @param version that of the project whose file it was read from; null for one that is from the API
 */
record Definition(
        Source source,
        String owner,
        RunRequest run,
        Timing timing,
        String serverZone,
        Instant timedAt,
        @Nullable Integer version) {

    Timetable timetable(@Nullable WorkCalendar calendar) {
        return Timetable.of(timing, ZoneId.of(serverZone), timedAt, calendar);
    }

    boolean catchesUpAll() {
        return timing.catchup() == Timing.CatchUp.ALL;
    }

    boolean isTimedLike(Definition other) {
        return timing.equals(other.timing) && (timing.timezone() != null || serverZone.equals(other.serverZone));
    }

    Definition atTheTimesOf(Definition other) {
        return new Definition(source, owner, run, other.timing, other.serverZone, other.timedAt, version);
    }

    Definition running(RunRequest other) {
        return new Definition(source, owner, other, timing, serverZone, timedAt, version);
    }

    Definition ownedBy(String user) {
        return new Definition(source, user, run, timing, serverZone, timedAt, version);
    }
}
