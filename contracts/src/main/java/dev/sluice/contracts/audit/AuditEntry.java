package dev.sluice.contracts.audit;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One thing that somebody did or tried. Services send lists of them to {@code POST /internal/v1/audit}, which ignores
 * an id that it has already.
 *
 * @param user {@link #SYSTEM} for what Sluice did by itself
 * @param action the id of the operation in the OpenAPI document, or a word such as {@code login}
 * @param project its name at the time; null for what concerns the whole server
 * @param detail never a request's body, so never a password, secret or parameter; but an ad-hoc query's text
 */
public record AuditEntry(
        UUID id,
        Instant at,
        String user,
        String action,
        Outcome outcome,
        @Nullable Long projectId,
        @Nullable String project,
        String detail) {

    public static final String SYSTEM = "sluice";

    public enum Outcome {
        DONE,
        /** For lack of a permission, or of the right password. */
        REFUSED,
        /** It was allowed and tried, as a query is that its database then turns down. */
        FAILED,
        /** The server failed or a service was away, so the change may or may not have been made. */
        UNCONFIRMED
    }
}
