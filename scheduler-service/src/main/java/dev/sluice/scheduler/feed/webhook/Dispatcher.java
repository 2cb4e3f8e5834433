package dev.sluice.scheduler.feed.webhook;

import dev.sluice.scheduler.delivery.Courier;
import dev.sluice.scheduler.feed.Feed;
import dev.sluice.scheduler.feed.Follower;
import dev.sluice.scheduler.feed.webhook.Subscriptions.Step;
import dev.sluice.scheduler.loop.RunLoop;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** On the leader, queues a delivery for each subscription that has events waiting, and moves the others on. */
@Component
final class Dispatcher extends Follower {
    private static final Duration REST = Duration.ofMillis(500);
    /** A delivery may end just before the events for which none was queued. */
    private static final Duration WHILE_BEHIND = Duration.ofSeconds(1);

    private final Subscriptions subscriptions;
    private final Feed feed;
    private final Courier courier;
    private final RunLoop loop;

    Dispatcher(Subscriptions subscriptions, Feed feed, Courier courier, RunLoop loop) {
        super("event-webhooks", REST);
        this.subscriptions = subscriptions;
        this.feed = feed;
        this.courier = courier;
        this.loop = loop;
    }

    @Override
    protected Duration round() {
        if (!loop.isLeading() || subscriptions.isEmpty()) {
            return UNTIL_WOKEN;
        }
        List<Step> behind = subscriptions.behind(feed.end());
        List<Step> idle = behind.stream().filter(step -> !step.queued()).toList();
        subscriptions.skip(
                idle.stream().filter(step -> step.positions().isEmpty()).toList());
        idle.stream()
                .filter(step -> !step.positions().isEmpty())
                .map(EventCarrier::deliveryOf)
                .forEach(courier::add);
        return behind.isEmpty() ? UNTIL_WOKEN : WHILE_BEHIND;
    }
}
