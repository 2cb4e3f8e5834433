package dev.sluice.scheduler.schedule;

import static dev.sluice.contracts.access.Permission.SCHEDULE;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.ScheduleRequest;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.submit.Confinement;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.time.Instant;
import java.util.Objects;
import java.util.function.BiFunction;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@RequestMapping("/api/v1/schedules")
@Tag(name = "Schedules")
class ScheduleController {
    private static final int LONGEST_NAME = 100;

    private final RunLoop loop;
    private final ScheduleBook book;
    private final ProjectLogs logs;
    private final Confinement confinement;

    ScheduleController(RunLoop loop, ScheduleBook book, ProjectLogs logs, Confinement confinement) {
        this.loop = loop;
        this.book = book;
        this.logs = logs;
        this.confinement = confinement;
    }

    @PutMapping
    @Needs(SCHEDULE)
    @Operation(summary = "Make a schedule (201), or replace the one with this project, flow and name (200)")
    ResponseEntity<ScheduleView> saveSchedule(@RequestBody ScheduleRequest request, Principal user) {
        String name = Objects.requireNonNullElse(request.name(), ScheduleRequest.DEFAULT_NAME);
        if (name.isBlank() || name.length() > LONGEST_NAME) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "A schedule's name has 1 to %d characters.".formatted(LONGEST_NAME));
        }
        RunRequest run = Confinement.ofCaller(request.run());
        Editing.Saved saved = loop.call((term, now) -> {
            Editing.Saved result =
                    term.duty(Schedules.class).editing().save(name, request.timing(), run, user.getName(), now);
            return () -> result;
        });
        ScheduleRow row = saved.schedule().stored();
        ScheduleView view = view(row);
        logs.note(row, user, "%s the %s: %s".formatted(saved.isNew() ? "Made" : "Replaced", row.title(), view.words()));
        return ResponseEntity.status(saved.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(view);
    }

    @PutMapping("/{id}/run")
    @Needs(value = SCHEDULE, on = On.SCHEDULE)
    @Operation(summary = "Replace the options of a schedule's runs. The caller becomes its owner.")
    ScheduleView replaceScheduledRun(@PathVariable long id, @RequestBody RunRequest asked, Principal user) {
        RunRequest run = Confinement.ofCaller(asked);
        return view(edit(
                user, "Changed the options of", (editing, now) -> editing.replaceRun(id, run, user.getName(), now)));
    }

    @PostMapping("/{id}/pause")
    @Needs(value = SCHEDULE, on = On.SCHEDULE)
    @Operation(summary = "Start no runs until the schedule is resumed")
    ScheduleView pauseSchedule(@PathVariable long id, Principal user) {
        return view(edit(user, "Paused", (editing, now) -> editing.setPaused(id, true, now)));
    }

    @PostMapping("/{id}/resume")
    @Needs(value = SCHEDULE, on = On.SCHEDULE)
    @Operation(summary = "Undo a pause. Only with `catchup: all` do the due times that have passed get runs.")
    ScheduleView resumeSchedule(@PathVariable long id, Principal user) {
        return view(edit(user, "Resumed", (editing, now) -> editing.setPaused(id, false, now)));
    }

    @PostMapping("/{id}/take-over")
    @Needs(value = SCHEDULE, on = On.SCHEDULE)
    @Operation(summary = "Become a schedule's owner, in whose name its runs are submitted")
    ScheduleView takeOverSchedule(@PathVariable long id, Principal user) {
        boolean confine = confinement.admitCaller();
        return view(edit(user, "Took over", (editing, now) -> editing.takeOver(id, user.getName(), confine, now)));
    }

    @DeleteMapping("/{id}")
    @Needs(value = SCHEDULE, on = On.SCHEDULE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a schedule and its ledger. Its runs stay.")
    void deleteSchedule(@PathVariable long id, Principal user) {
        edit(user, "Deleted", (editing, now) -> editing.delete(id));
    }

    private ScheduleRow edit(Principal user, String deed, BiFunction<Editing, Instant, Schedule> edit) {
        ScheduleRow row = loop.call((term, now) -> {
            Schedule schedule = edit.apply(term.duty(Schedules.class).editing(), now);
            return schedule::stored;
        });
        logs.note(row, user, deed + " the " + row.title());
        return row;
    }

    private ScheduleView view(ScheduleRow row) {
        return book.reader().apply(row).view();
    }
}
