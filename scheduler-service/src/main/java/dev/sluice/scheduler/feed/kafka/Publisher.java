package dev.sluice.scheduler.feed.kafka;

import dev.sluice.scheduler.feed.Feed;
import dev.sluice.scheduler.feed.FeedEntry;
import dev.sluice.scheduler.feed.Follower;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.rows.Rows;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The leader sends what follows the stored position, and moves that once Kafka has confirmed it. So whoever sends,
 * even a leader that has been deposed, starts at or before the first event that the topic lacks and leaves no gap.
 */
@Component
final class Publisher extends Follower {
    private static final Logger log = LoggerFactory.getLogger(Publisher.class);
    private static final Duration REST = Duration.ofMillis(250);
    private static final Duration TOPIC_CHECK = Duration.ofSeconds(5);
    private static final int PAGE = 5000;
    /** What a new topic is given again, as its consumers may not have read the old one to its end. */
    private static final long MOST_REPEATED = 1_000_000;

    /** @param id the topic's */
    private record Confirmed(String id, long position) {}

    private final Feed feed;
    private final EventTopic topic;
    private final Rows rows;
    private final RunLoop loop;
    private final Counter published;
    private final AtomicLong lag = new AtomicLong();

    Publisher(Feed feed, EventTopic topic, Rows rows, RunLoop loop, MeterRegistry meters) {
        super("event-publisher", REST);
        this.feed = feed;
        this.topic = topic;
        this.rows = rows;
        this.loop = loop;
        this.published = meters.counter("sluice.events.published");
        var unused = meters.gauge("sluice.events.unpublished", lag);
    }

    @Override
    protected Duration round() throws InterruptedException {
        if (!loop.isLeading()) {
            topic.disconnect();
            lag.set(0);
            return TOPIC_CHECK;
        }
        Confirmed stored =
                rows.find(Confirmed.class, "select * from event_topic").orElseThrow();
        lag.set(Math.max(0, feed.end() - stored.position()));
        String id = topic.id();
        if (!id.equals(stored.id())) {
            startOver(stored, id);
            return Duration.ZERO;
        }
        List<FeedEntry> page = feed.after(stored.position(), PAGE);
        if (!page.isEmpty()) {
            topic.send(page);
            long reached = page.get(page.size() - 1).position();
            advance(stored, new Confirmed(id, reached));
            published.increment(page.size());
            lag.updateAndGet(before -> Math.max(0, before - (reached - stored.position())));
        }
        return page.size() == PAGE ? Duration.ZERO : TOPIC_CHECK;
    }

    private void startOver(Confirmed stored, String id) {
        topic.forget();
        long start = feed.rewind(stored.position(), MOST_REPEATED, EventTopic.RETENTION);
        if (start < stored.position()) {
            log.warn("The topic of events is new, and is given the last {} again", stored.position() - start);
        }
        advance(stored, new Confirmed(id, start));
    }

    private void advance(Confirmed from, Confirmed to) {
        rows.update(
                "update event_topic set id = ?, position = ? where id = ? and position = ?",
                to.id(),
                to.position(),
                from.id(),
                from.position());
    }

    @Override
    protected void finish() {
        topic.disconnect();
    }
}
