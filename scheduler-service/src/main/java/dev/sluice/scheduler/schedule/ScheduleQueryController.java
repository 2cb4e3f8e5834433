package dev.sluice.scheduler.schedule;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.schedule.LedgerEntry;
import dev.sluice.contracts.schedule.Preview;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.ChangesNothing;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.calendar.Calendars;
import dev.sluice.scheduler.loop.SchedulerSettings;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/schedules")
@Tag(name = "Schedules")
class ScheduleQueryController {
    private static final int MOST_PREVIEWED = 1000;

    private final ScheduleStore store;
    private final LedgerStore ledger;
    private final ScheduleBook book;
    private final Calendars calendars;
    private final Clock clock;
    private final ZoneId zone;
    private final AccessCheck access;

    ScheduleQueryController(
            ScheduleStore store,
            LedgerStore ledger,
            ScheduleBook book,
            Calendars calendars,
            Clock clock,
            SchedulerSettings settings,
            AccessCheck access) {
        this.store = store;
        this.ledger = ledger;
        this.book = book;
        this.calendars = calendars;
        this.clock = clock;
        this.zone = settings.server().zone();
        this.access = access;
    }

    @GetMapping
    @Needs(
            value = {READ, SCHEDULE},
            on = On.LIST)
    @Operation(summary = "List schedules, oldest first")
    Page<ScheduleView> listSchedules(
            @RequestParam @Nullable String project,
            @RequestParam @Nullable Long projectId,
            @RequestParam @Nullable String flow,
            @RequestParam @Nullable String name,
            @RequestParam ScheduleView.@Nullable Source source,
            @RequestParam ScheduleView.@Nullable Status status,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(defaultValue = "0") long cursor) {
        var paging = new Paging(limit);
        var filter = new ScheduleStore.Filter(project, projectId, flow, name, source, status);
        return paging.page(
                store.list(access.reach(READ, SCHEDULE), filter, cursor, paging.rows()),
                book.reader().andThen(ScheduleBook.Entry::view),
                ScheduleRow::id);
    }

    @GetMapping("/{id}")
    @Needs(
            value = {READ, SCHEDULE},
            on = On.SCHEDULE)
    @Operation(summary = "Get a schedule")
    ScheduleView getSchedule(@PathVariable long id) {
        return book.reader().apply(store.get(id)).view();
    }

    @GetMapping("/{id}/ledger")
    @Needs(value = READ, on = On.SCHEDULE)
    @Operation(summary = "List what came of a schedule's due times, newest first")
    Page<LedgerEntry> readLedger(
            @PathVariable long id,
            @RequestParam @Nullable List<LedgerEntry.Outcome> outcome,
            @RequestParam @Nullable Instant from,
            @RequestParam @Nullable Instant to,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam @Nullable Instant cursor) {
        var paging = new Paging(limit);
        var filter = new LedgerStore.Filter(store.get(id).id(), outcome, from, to);
        return paging.page(ledger.list(filter, cursor, paging.rows()), entry -> entry, LedgerEntry::due);
    }

    @PostMapping("/preview")
    @ChangesNothing
    @Needs(
            value = {READ, WRITE, EXECUTE, SCHEDULE},
            on = On.ANYWHERE)
    @Operation(summary = "Say a timing in words, with its next runs. Nothing is saved.")
    Preview previewSchedule(@RequestBody Timing timing, @RequestParam(defaultValue = "10") int count) {
        if (count < 1 || count > MOST_PREVIEWED) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "'count' must be from 1 to %d, not %d.".formatted(MOST_PREVIEWED, count));
        }
        return Previews.of(timing, zone, calendars::find, clock.instant(), count);
    }
}
