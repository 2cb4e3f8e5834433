package dev.sluice.scheduler.feed.stream;

import static java.util.stream.Collectors.toSet;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.feed.Feed;
import dev.sluice.scheduler.feed.FeedEntry;
import dev.sluice.scheduler.feed.Follower;
import dev.sluice.scheduler.feed.Readers;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.rows.Rows;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.AsyncContext;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The open streams. Each has a position of its own, so one that is slow holds up no other. */
@Component
final class EventStreams extends Follower {
    private static final Duration REST = Duration.ofMillis(40);
    /** A standby is not woken, so it looks. */
    private static final Duration STANDBY_POLL = Duration.ofMillis(100);

    private static final Duration REVIEW = Duration.ofSeconds(1);

    private static final int PAGE = EventStream.LARGEST_BATCH;
    /** For streams that are further behind than memory reaches. */
    private static final int PAGES_PER_ROUND = 8;

    private static final int MOST_PAGES_HELD = 64;

    private final Feed feed;
    private final Rows rows;
    private final RunLoop loop;
    private final int most;
    private final Queue<EventStream> streams = new ConcurrentLinkedQueue<>();
    private final RecentEvents recent;
    private long reviewedAt = System.nanoTime();

    EventStreams(
            Feed feed, Rows rows, RunLoop loop, MeterRegistry meters, @Value("${sluice.limits.streams}") int most) {
        super("event-streams", REST);
        this.feed = feed;
        this.rows = rows;
        this.loop = loop;
        this.most = most;
        this.recent = new RecentEvents(feed);
        var unused = meters.gauge("sluice.events.streams", streams, Collection::size);
    }

    void checkRoom() {
        if (streams.size() >= most) {
            throw new ApiException(
                    ErrorCode.THROTTLED,
                    "This scheduler has %d streams open, which is sluice.limits.streams. Try again later."
                            .formatted(most));
        }
    }

    void open(AsyncContext exchange, Identity user, Selection selection, long after) throws IOException {
        streams.add(EventStream.open(exchange, user, selection, after, this::wake));
        wake();
    }

    @Override
    protected Duration round() {
        streams.removeIf(EventStream::isClosed);
        if (streams.isEmpty()) {
            recent.clear();
            return UNTIL_WOKEN;
        }
        boolean moreWaits = recent.catchUp();
        var readers = new Readers(rows);
        review(readers);
        var behind = new ArrayList<EventStream>();
        for (EventStream stream : streams) {
            stream.keepAlive();
            if (!recent.reaches(stream.position())) {
                behind.add(stream);
            } else if (!stream.isBusy()) {
                moreWaits |= !stream.send(recent.after(stream.position()), readers);
            }
        }
        moreWaits |= sendStored(behind, readers);
        if (moreWaits) {
            return Duration.ZERO;
        }
        return loop.isLeading() ? REVIEW : STANDBY_POLL;
    }

    /** @return whether any was given a page */
    private boolean sendStored(List<EventStream> behind, Readers readers) {
        long held = behind.stream().filter(EventStream::isBusy).count();
        List<EventStream> served = behind.stream()
                .filter(stream -> !stream.isBusy())
                .limit(Math.max(0, Math.min(PAGES_PER_ROUND, MOST_PAGES_HELD - held)))
                .toList();
        for (EventStream stream : served) {
            Long run = stream.selection().run();
            List<FeedEntry> page =
                    run == null ? feed.after(stream.position(), PAGE) : feed.ofRunAfter(run, stream.position(), PAGE);
            if (stream.send(page.stream().map(Frame::new).toList(), readers) && page.size() < PAGE) {
                stream.skipTo(recent.start());
            }
        }
        return !served.isEmpty();
    }

    /** A stream for one project ends with the right to read it, so that its reader comes back and is told. */
    private void review(Readers readers) {
        if (System.nanoTime() - reviewedAt < REVIEW.toNanos() / 2) {
            return;
        }
        reviewedAt = System.nanoTime();
        readers.expect(streams.stream()
                .map(stream -> stream.selection().project())
                .filter(Objects::nonNull)
                .collect(toSet()));
        streams.forEach(stream -> stream.endIfBarred(readers));
    }

    /** The readers come back to another instance. */
    @Override
    protected void finish() {
        streams.forEach(EventStream::close);
    }
}
