package dev.sluice.gateway.session;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * @param id the hash of its secret, which therefore opens nothing
 * @param endsAt null if only idleness ends it
 */
public record Session(
        String id, Kind kind, String user, @Nullable Instant endsAt) {
    /** A secret of one kind does not work as the other: Azkaban's travels in URLs, and ends up in logs. */
    public enum Kind {
        /** Its secret is a {@code session.id}. */
        AZKABAN,
        /** Its secret is a refresh token. */
        REST
    }
}
