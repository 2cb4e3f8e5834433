package dev.sluice.log.read;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.log.LogRange.State;
import dev.sluice.log.store.LogState;
import dev.sluice.log.store.LogWatch;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Failures;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ObjectUtils;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/**
 * One reader following one attempt's log. Each step sends what is new and arranges the next step, so steps never
 * overlap and no thread is held between them.
 */
final class Tail {
    private static final int LARGEST_EVENT = 64 << 10;

    /** The scheduler is asked again to learn of a start or a lost executor, and whether the reader is still allowed. */
    private static final Duration SHORTEST_RECHECK = Duration.ofMillis(100);

    private static final Duration LONGEST_RECHECK = Duration.ofSeconds(1);

    /** What all tails share. */
    record Parts(Attempts attempts, LogReader reader, LogWatch watch, Executor threads) {}

    private final Parts parts;
    private final SseEmitter stream;
    private final Instant opened = Instant.now();
    private LogName name;
    private Attempt attempt;
    private long offset;
    private Instant nextCheck = opened;
    private Instant lastNews = opened;

    Tail(Parts parts, SseEmitter stream, LogName name, Attempt attempt, long offset) {
        this.parts = parts;
        this.stream = stream;
        this.name = name;
        this.attempt = attempt;
        this.offset = offset;
    }

    /** Must be called by the request's thread. */
    void start() throws IOException {
        // This thread then sends the head of the reply. Another would race with the filters that add to it.
        keepAlive();
        planCheck();
        parts.threads().execute(this::step);
    }

    private void step() {
        try {
            try {
                advance();
            } catch (RuntimeException e) {
                giveUp(e);
            }
        } catch (IOException readerHasGone) {
            stream.complete();
        }
    }

    private void advance() throws IOException {
        if (!Instant.now().isBefore(nextCheck)) {
            keepAlive();
            askScheduler();
            planCheck();
        }
        LogState log = parts.reader().look(attempt);
        LogRange range = parts.reader().range(attempt, log, offset, LARGEST_EVENT);
        offset = range.offset() + range.length();

        if (range.length() > 0) {
            lastNews = Instant.now();
            send("log", range);
        }
        if (range.length() > 0 && (offset < log.length() || range.state() != State.OPEN)) {
            parts.threads().execute(this::step);
        } else if (isOver(log)) {
            send("end", range);
            stream.complete();
        } else {
            var unused = news(log).thenRunAsync(this::step, parts.threads());
        }
    }

    private boolean isOver(LogState log) {
        return attempt.promisesMoreThan(log)
                ? Instant.now().isAfter(lastNews.plus(LogReader.PATIENCE))
                : attempt.stateOf(log) != State.OPEN;
    }

    private CompletableFuture<LogState> news(LogState log) {
        Duration patience = Duration.between(Instant.now(), nextCheck).plusMillis(1);
        return attempt.task() == null
                ? new CompletableFuture<LogState>().completeOnTimeout(log, patience.toMillis(), TimeUnit.MILLISECONDS)
                : parts.watch().until(log, now -> !now.equals(log), patience);
    }

    /** Keeps proxies from timing out, and finds a reader that has gone. */
    private void keepAlive() throws IOException {
        emit(SseEmitter.event().comment(""));
    }

    private void planCheck() {
        // The longer a job has been waiting, the less likely it is to start within the next moment.
        Duration pause = attempt.task() == null
                ? ObjectUtils.median(
                        SHORTEST_RECHECK,
                        Duration.between(opened, Instant.now()).dividedBy(10),
                        LONGEST_RECHECK)
                : LONGEST_RECHECK;
        nextCheck = Instant.now().plus(pause);
    }

    private void askScheduler() {
        if (attempt.task() != null) {
            // The stream stays with this attempt, even if a retry has begun.
            name = name.withAttempt(attempt.number());
        }
        try {
            Attempt fresh = parts.attempts().find(name);
            if (!fresh.equals(attempt)) {
                attempt = fresh;
                lastNews = Instant.now();
            }
        } catch (ApiException e) {
            // The log keeps coming while the scheduler is away.
            if (e.code() != ErrorCode.UNAVAILABLE) {
                throw e;
            }
        }
    }

    private void giveUp(RuntimeException failure) throws IOException {
        ApiException problem = Failures.explain(failure);
        emit(SseEmitter.event()
                .name("problem")
                .data(Map.of("code", problem.code(), "detail", problem.detail()), MediaType.APPLICATION_JSON));
        stream.complete();
    }

    private void send(String event, LogRange range) throws IOException {
        emit(SseEmitter.event()
                .name(event)
                .id(new Bookmark(attempt.number(), offset).toString())
                .data(range, MediaType.APPLICATION_JSON));
    }

    private void emit(SseEmitter.SseEventBuilder event) throws IOException {
        try {
            stream.send(event);
        } catch (IllegalStateException e) {
            throw new IOException("The stream has been closed", e);
        }
    }
}
