package dev.sluice.gateway.routing;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.platform.problem.ApiException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Limits the streams, and ends each within two seconds of its reader's logout or of a change in their rights. */
@Component
class OpenStreams implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(OpenStreams.class);
    private static final long CHECK_MILLIS = 400;

    private final Map<StreamRelay, Visitor> readers = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("streams-"));
    private final AtomicBoolean watching = new AtomicBoolean();

    private final int most;
    private final int mostPerUser;

    OpenStreams(
            @Value("${sluice.limits.streams}") int most, @Value("${sluice.limits.streams-per-user}") int mostPerUser) {
        this.most = most;
        this.mostPerUser = mostPerUser;
    }

    /** Streams hold no thread, but each takes one of the port's connections. */
    void checkRoomFor(Visitor reader) {
        String user = reader.identity().name();
        if (readers.size() >= most) {
            throw full("This gateway has %d streams open, which is sluice.limits.streams.".formatted(most));
        }
        if (readers.size() >= mostPerUser && countOf(user) >= mostPerUser) {
            throw full("User '%s' has %d streams open, which is sluice.limits.streams-per-user."
                    .formatted(user, mostPerUser));
        }
    }

    private long countOf(String user) {
        return readers.values().stream()
                .filter(reader -> reader.identity().name().equals(user))
                .count();
    }

    private static ApiException full(String why) {
        return new ApiException(ErrorCode.THROTTLED, why + " Close some, or try again later.");
    }

    void watch(StreamRelay stream, Visitor reader) {
        readers.put(stream, reader);
        checkSoon();
    }

    /** No timer runs while no stream is open. */
    private void checkSoon() {
        if (!readers.isEmpty() && watching.compareAndSet(false, true)) {
            var unused = timer.schedule(this::check, CHECK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void check() {
        try {
            endWhere((stream, reader) -> stream.isOver() || !reader.isUnchanged());
        } catch (RuntimeException e) {
            log.debug("Logins cannot be confirmed, so the streams end", e);
            endWhere((stream, reader) -> true);
        } finally {
            watching.set(false);
            checkSoon();
        }
    }

    private void endWhere(BiPredicate<StreamRelay, Visitor> isOver) {
        readers.forEach((stream, reader) -> {
            if (isOver.test(stream, reader)) {
                readers.remove(stream);
                stream.close();
            }
        });
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
