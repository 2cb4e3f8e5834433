package dev.sluice.scheduler.alert.send;

import dev.sluice.scheduler.delivery.Http;
import java.time.Instant;

/** The message itself, for programs. */
final class SignedJson implements Dialect {
    @Override
    public Http.Request request(Message message, Hook hook, Instant now) {
        String body = Dialect.json(message);
        return Dialect.post(hook.url(), body, hook.signatureOf(body, now));
    }
}
