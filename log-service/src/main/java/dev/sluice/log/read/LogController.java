package dev.sluice.log.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.log.LogRange;
import dev.sluice.flow.properties.Property;
import dev.sluice.log.store.LogState;
import dev.sluice.platform.access.LoggedIn;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.security.Caller;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** Every call begins by asking the scheduler as the reader, and that needs READ. */
@LoggedIn
@Tag(
        name = "Logs",
        description = "These need READ in the run's project."
                + " Without 'attempt', each call takes the job's latest attempt that has a log.")
@RestController
@RequestMapping("/api/v1/runs/{id}")
class LogController {
    private static final String STATE_HEADER = "Sluice-Log-State";
    private static final byte[] INCOMPLETE_NOTE =
            "\n[The job has ended, but the rest of its log has not arrived.]\n".getBytes(UTF_8);

    private final Attempts attempts;
    private final LogReader reader;
    private final Tails tails;
    private final int longestRange;

    LogController(
            Attempts attempts,
            LogReader reader,
            Tails tails,
            @Value("${sluice.limits.log-range}") DataSize longestRange) {
        this.attempts = attempts;
        this.reader = reader;
        this.tails = tails;
        this.longestRange = Math.toIntExact(longestRange.toBytes());
    }

    @Operation(
            summary = "Read part of a job's log",
            description =
                    "The range is shrunk to whole characters and to the server's limit. The next one starts at the"
                            + " reply's offset plus its length.")
    @GetMapping("/log")
    LogRange readLog(
            @PathVariable long id,
            @RequestParam String job,
            @RequestParam @Nullable Integer attempt,
            @RequestParam(defaultValue = "0") long offset,
            @RequestParam @Nullable Long length) {
        Paging.notNegative("offset", offset);
        int wanted = length == null ? longestRange : (int) Math.min(longestRange, Paging.notNegative("length", length));
        Attempt found = attempts.find(name(id, job, attempt));
        // Whoever asks for no bytes wants the size, which is only true once all of an ended job's log is here.
        long end = wanted == 0 ? Long.MAX_VALUE : Math.min(offset, Long.MAX_VALUE - wanted) + wanted;
        return reader.range(found, reader.awaitBytes(found, end), offset, wanted);
    }

    @Operation(
            summary = "Follow a job's log",
            description =
                    "Server-sent events. Each 'log' event holds a range. The last is 'end', whose state says whether"
                            + " the log is whole, or 'problem'. If the stream stops with neither, resume it with Last-Event-ID.")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/event-stream"))
    @GetMapping("/log/tail")
    SseEmitter tailLog(
            @PathVariable long id,
            @RequestParam String job,
            @RequestParam @Nullable Integer attempt,
            @RequestParam(defaultValue = "0") long offset,
            @RequestHeader("Last-Event-ID") @Nullable String lastEventId)
            throws IOException {
        if (lastEventId == null || lastEventId.isEmpty()) {
            return tails.open(name(id, job, attempt), Paging.notNegative("offset", offset));
        }
        Bookmark bookmark = Bookmark.parse(lastEventId);
        return tails.open(name(id, job, bookmark.attempt()), bookmark.offset());
    }

    @Operation(
            summary = "Download a job's log",
            description = "Its bytes as the job wrote them. The header " + STATE_HEADER + " gives its state, and an"
                    + " INCOMPLETE log ends with a line that says so.")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/plain"))
    @GetMapping("/log/download")
    void downloadLog(
            @PathVariable long id,
            @RequestParam String job,
            @RequestParam @Nullable Integer attempt,
            HttpServletResponse reply)
            throws IOException {
        Attempt found = attempts.find(name(id, job, attempt));
        LogState log = reader.awaitBytes(found, Long.MAX_VALUE);
        LogRange.State state = found.stateOf(log);
        byte[] note = state == LogRange.State.INCOMPLETE ? INCOMPLETE_NOTE : new byte[0];
        String file = "%d-%s-%d.log".formatted(id, job.replaceAll("[^\\p{L}\\p{N}._-]", "_"), found.number());

        reply.setContentType("text/plain;charset=UTF-8");
        reply.setContentLengthLong(log.length() + note.length);
        reply.setHeader(STATE_HEADER, state.name());
        reply.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment().filename(file, UTF_8).build().toString());
        reader.copy(log, reply.getOutputStream());
        reply.getOutputStream().write(note);
    }

    @Operation(summary = "List the properties that an attempt saw, and where each came from")
    @GetMapping("/properties")
    List<Property> listAttemptProperties(
            @PathVariable long id, @RequestParam String job, @RequestParam @Nullable Integer attempt) {
        return reader.properties(attempts.find(name(id, job, attempt)));
    }

    private static LogName name(long run, String job, @Nullable Integer attempt) {
        return new LogName(run, job, attempt, Caller.token());
    }
}
