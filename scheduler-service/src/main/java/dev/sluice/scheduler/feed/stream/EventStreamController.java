package dev.sluice.scheduler.feed.stream;

import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.event.RunEvent;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.feed.Feed;
import dev.sluice.scheduler.history.RunHistory;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Events")
class EventStreamController {
    private final EventStreams streams;
    private final Feed feed;
    private final Catalog catalog;
    private final RunHistory history;
    private final AccessCheck access;

    EventStreamController(EventStreams streams, Feed feed, Catalog catalog, RunHistory history, AccessCheck access) {
        this.streams = streams;
        this.feed = feed;
        this.catalog = catalog;
        this.history = history;
        this.access = access;
    }

    @GetMapping("/api/v1/events")
    @Needs(value = READ, on = On.LIST)
    @Operation(
            summary = "Follow the changes of runs and jobs",
            description =
                    "Server-sent events, each a CloudEvent, from the projects that the caller may read. They start"
                            + " now, or after Last-Event-ID. With jobs=false only the runs' own events come.")
    @ApiResponse(
            responseCode = "200",
            content = @Content(mediaType = "text/event-stream", schema = @Schema(implementation = RunEvent.class)))
    void followEvents(
            @RequestParam @Nullable String project,
            @RequestParam @Nullable String flow,
            @RequestParam @Nullable Long run,
            @RequestParam(defaultValue = "true") boolean jobs,
            @RequestHeader("Last-Event-ID") @Nullable String lastEventId,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        var selection = new Selection(projectOf(project, run), flow, run, jobs);
        long start = startAfter(lastEventId);
        streams.checkRoom();
        response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
        streams.open(request.startAsync(), Caller.identity(), selection, start);
    }

    private @Nullable Long projectOf(@Nullable String name, @Nullable Long run) {
        Long named = name == null ? null : catalog.project(name).id();
        if (run == null) {
            return named;
        }
        access.requireOnRun(READ, run);
        long own = history.run(run).projectId();
        if (named != null && named != own) {
            throw new ApiException(ErrorCode.RUN_NOT_FOUND, "Project '%s' has no run %d.".formatted(name, run));
        }
        return own;
    }

    private long startAfter(@Nullable String lastEventId) {
        if (StringUtils.isBlank(lastEventId)) {
            return feed.end();
        }
        long position = NumberUtils.toLong(lastEventId.strip(), -1);
        if (position < 0) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "Last-Event-ID must be the number from an 'id:' line of the stream, or 0 for all events.");
        }
        // It lies beyond the end if the database has been restored from a backup.
        return Math.min(position, feed.end());
    }
}
