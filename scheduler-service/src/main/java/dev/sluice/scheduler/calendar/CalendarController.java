package dev.sluice.scheduler.calendar;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.schedule.CalendarRequest;
import dev.sluice.contracts.schedule.CalendarView;
import dev.sluice.flow.timetable.WorkCalendar;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.lease.LeaderOnly;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.security.Principal;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/calendars")
@Tag(name = "Calendars")
class CalendarController {
    private final Calendars calendars;
    private final CalendarChanges changes;
    private final int fileLimit;

    CalendarController(
            Calendars calendars,
            CalendarChanges changes,
            @Value("${sluice.limits.calendar-size:4MB}") DataSize fileLimit) {
        this.calendars = calendars;
        this.changes = changes;
        this.fileLimit = Math.toIntExact(fileLimit.toBytes());
    }

    @GetMapping
    @Needs(
            value = {READ, WRITE, EXECUTE, SCHEDULE},
            on = On.ANYWHERE)
    @Operation(summary = "List the calendars, by name")
    List<CalendarView> listCalendars() {
        return calendars.views();
    }

    @GetMapping("/{name}")
    @Needs(
            value = {READ, WRITE, EXECUTE, SCHEDULE},
            on = On.ANYWHERE)
    @Operation(summary = "Get a calendar")
    CalendarView getCalendar(@PathVariable String name) {
        return calendars.view(name);
    }

    @PutMapping("/{name}")
    @Needs(value = ADMIN, on = On.SERVER)
    @LeaderOnly
    @Operation(summary = "Make or replace a calendar from lists of dates. Its schedules follow at once.")
    CalendarView saveCalendar(@PathVariable String name, @RequestBody CalendarRequest request, Principal user) {
        List<String> holidays = requireNonNullElse(request.holidays(), List.of());
        List<String> workdays = requireNonNullElse(request.workdays(), List.of());
        return changes.save(
                name, () -> WorkCalendar.of(orUsual(request.weekend()), holidays, workdays), user.getName());
    }

    @PutMapping("/{name}/icalendar")
    @Needs(value = ADMIN, on = On.SERVER)
    @LeaderOnly
    @Operation(
            summary = "Make or replace a calendar from an iCalendar file",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            required = true,
                            content = @Content(mediaType = "text/calendar", schema = @Schema(type = "string"))))
    CalendarView importCalendar(
            InputStream file,
            @PathVariable String name,
            @RequestParam @Nullable List<DayOfWeek> weekend,
            Principal user)
            throws IOException {
        byte[] bytes = file.readNBytes(fileLimit + 1);
        if (bytes.length > fileLimit) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "The file is over the limit of %d bytes (sluice.limits.calendar-size).".formatted(fileLimit));
        }
        return changes.save(
                name, () -> WorkCalendar.fromICalendar(orUsual(weekend), new String(bytes, UTF_8)), user.getName());
    }

    @DeleteMapping("/{name}")
    @Needs(value = ADMIN, on = On.SERVER)
    @LeaderOnly
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a calendar that no schedule keeps to")
    void deleteCalendar(@PathVariable String name) {
        changes.delete(name);
    }

    private static Set<DayOfWeek> orUsual(@Nullable List<DayOfWeek> weekend) {
        return weekend == null ? WorkCalendar.USUAL_WEEKEND : Set.copyOf(weekend);
    }
}
