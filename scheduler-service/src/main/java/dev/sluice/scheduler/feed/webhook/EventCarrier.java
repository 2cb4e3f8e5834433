package dev.sluice.scheduler.feed.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.access.Identity;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.alert.send.Hook;
import dev.sluice.scheduler.delivery.Carrier;
import dev.sluice.scheduler.delivery.Delivery;
import dev.sluice.scheduler.delivery.Http;
import dev.sluice.scheduler.delivery.Outcome;
import dev.sluice.scheduler.feed.Feed;
import dev.sluice.scheduler.feed.FeedEntry;
import dev.sluice.scheduler.feed.Readers;
import dev.sluice.scheduler.feed.webhook.Subscriptions.Step;
import dev.sluice.scheduler.rows.Rows;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Posts a subscription's next events. What its owner may not read at that moment is passed over for good. */
@Component
final class EventCarrier implements Carrier {
    private static final String NAME = "events";
    /** Then the delivery ends, so that the next starts without the delays that this one has earned. */
    private static final int MOST_REQUESTS = 50;

    private final Subscriptions subscriptions;
    private final Feed feed;
    private final Owners owners;
    private final Rows rows;
    private final Http http;
    private final Clock clock;

    EventCarrier(Subscriptions subscriptions, Feed feed, Owners owners, Rows rows, Http http, Clock clock) {
        this.subscriptions = subscriptions;
        this.feed = feed;
        this.owners = owners;
        this.rows = rows;
        this.http = http;
        this.clock = clock;
    }

    static Delivery deliveryOf(Step step) {
        return new Delivery(
                step.key(), NAME, "subscription " + step.id(), step.key().toString(), null);
    }

    @Override
    public String name() {
        return NAME;
    }

    /** To give up would leave a gap. */
    @Override
    public int mostTries() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Outcome carry(Delivery delivery, int tries) throws InterruptedException {
        long end = feed.end();
        for (int requests = 0; requests < MOST_REQUESTS; requests++) {
            Step step = subscriptions.next(delivery.key(), end).orElse(null);
            if (step == null) {
                break;
            }
            String error = take(step).error();
            if (error != null) {
                subscriptions.failed(step.id(), error);
                return Outcome.notNow(error);
            }
        }
        return Outcome.DELIVERED;
    }

    private Outcome take(Step step) throws InterruptedException {
        if (step.positions().isEmpty()) {
            subscriptions.skip(List.of(step));
            return Outcome.DELIVERED;
        }
        Optional<Identity> owner;
        try {
            owner = owners.askAbout(step.owner());
        } catch (ApiException away) {
            return Outcome.notNow("the gateway cannot say what the owner may read");
        }
        var readers = new Readers(rows);
        List<FeedEntry> events = feed.at(step.positions()).stream()
                .filter(entry -> owner.isPresent() && readers.mayRead(owner.get(), entry.projectId()))
                .toList();
        Outcome outcome = events.isEmpty() ? Outcome.DELIVERED : post(step, events);
        if (outcome.isDelivered()) {
            subscriptions.advance(
                    step.id(), step.positions().get(step.positions().size() - 1), !events.isEmpty());
        }
        return outcome;
    }

    private Outcome post(Step step, List<FeedEntry> events) throws InterruptedException {
        Hook hook = subscriptions.hookOf(step).orElse(null);
        if (hook == null) {
            return Outcome.notNow("the key that it was saved under is lost, so it has to be saved again");
        }
        String body = events.stream().map(FeedEntry::json).collect(joining(",", "[", "]"));
        var headers = new HashMap<>(hook.signatureOf(body, clock.instant()));
        headers.put("Content-Type", "application/cloudevents-batch+json; charset=utf-8");
        // A retry may have more events than the try before, and must not then be taken for a repeat of it.
        UUID key = UUID.nameUUIDFromBytes((step.key() + body).getBytes(UTF_8));
        return http.send(new Http.Request("POST", hook.url(), headers, body), key, Http.Reply::outcome);
    }
}
