package dev.sluice.scheduler.alert;

import static java.util.Objects.requireNonNull;

import dev.sluice.contracts.alert.Receipt;
import dev.sluice.scheduler.alert.send.Mailer;
import dev.sluice.scheduler.alert.send.Message;
import dev.sluice.scheduler.alert.send.Webhooks;
import dev.sluice.scheduler.delivery.Outcome;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Makes one try at sending a message, for the queue and for a test alike. */
@Component
final class Sender {
    private static final Outcome LOCKED =
            Outcome.notNow("the channel was saved under a key that sluice.encryption-keys lacks: save it again");

    private final Mailer mailer;
    private final Webhooks webhooks;
    private final Channels channels;
    private final Clock clock;

    Sender(Mailer mailer, Webhooks webhooks, Channels channels, Clock clock) {
        this.mailer = mailer;
        this.webhooks = webhooks;
        this.channels = channels;
        this.clock = clock;
    }

    /**
     * @param recipients addresses, or one webhook
     * @return a receipt for each, in their order
     */
    List<Receipt> send(Message message, List<Recipient> recipients, int tries, boolean isLastTry)
            throws InterruptedException {
        Recipient first = recipients.get(0);
        if (first.isMail()) {
            Map<String, Outcome> outcomes = mailer.send(
                    message, recipients.stream().map(Recipient::address).toList());
            return recipients.stream()
                    .map(to -> receipt(to, requireNonNull(outcomes.get(to.address())), tries, isLastTry))
                    .toList();
        }
        Channels.Webhook channel = channels.webhook(first.text()).orElse(null);
        if (channel == null) {
            String gone = "the webhook was removed while the alert waited";
            return List.of(new Receipt(first.text(), Receipt.State.UNKNOWN_CHANNEL, tries, gone, clock.instant()));
        }
        Outcome outcome = channel.hook() == null ? LOCKED : webhooks.send(message, channel.type(), channel.hook());
        return List.of(receipt(first, outcome, tries, isLastTry));
    }

    private Receipt receipt(Recipient recipient, Outcome outcome, int tries, boolean isLastTry) {
        Receipt.State failed = outcome.mayPass() && !isLastTry ? Receipt.State.RETRYING : Receipt.State.GIVEN_UP;
        Receipt.State state = outcome.isDelivered() ? Receipt.State.SENT : failed;
        return new Receipt(recipient.text(), state, tries, outcome.error(), clock.instant());
    }
}
