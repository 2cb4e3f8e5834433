package dev.sluice.gateway.session;

import dev.sluice.gateway.revision.Revision;
import dev.sluice.gateway.user.User;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.core.token.Sha512DigestUtils;
import org.springframework.stereotype.Component;

/** Sessions outlive restarts and work on every gateway. One that is in use is known from memory. */
@Component
public class Sessions {
    private final SessionStore store;
    private final Revision revision;
    private final Duration outsidersLifetime;
    private final Function<String, Optional<Session>> live;

    public record Opened(Session session, String secret) {}

    Sessions(
            SessionStore store,
            Revision revision,
            @Value("${sluice.provider-login-lifetime}") Duration outsidersLifetime) {
        this.store = store;
        this.revision = revision;
        this.outsidersLifetime = outsidersLifetime;
        this.live = revision.cache(store.precision(), store::use);
    }

    /** @param user as they were when their proof was checked */
    public Opened open(User user, Session.Kind kind) {
        String secret = UUID.randomUUID().toString();
        // Only a new login shows whether the provider still knows them, and in which groups.
        Instant end = user.isLocal() ? null : Instant.now().plus(outsidersLifetime);
        var session = new Session(Sha512DigestUtils.shaHex(secret), kind, user.name(), end);
        store.insert(session, user.loginGeneration());
        return new Opened(session, secret);
    }

    public Optional<Session> bySecret(String secret, Session.Kind kind) {
        return byId(Sha512DigestUtils.shaHex(secret)).filter(session -> session.kind() == kind);
    }

    public Optional<Session> byId(String id) {
        return live.apply(id)
                .filter(session -> session.endsAt() == null || session.endsAt().isAfter(Instant.now()));
    }

    public void close(Session session) {
        revision.change(() -> store.delete(session.id()));
    }
}
