package dev.sluice.cli.remote;

import dev.sluice.cli.json.Json;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.project.Problem;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The server's error reply, or the lack of any reply. */
public final class Refusal extends RuntimeException {

    private record Reply(
            @Nullable String code,
            @Nullable String detail,
            @Nullable List<Problem> problems) {}

    private final int status;
    private final transient Reply reply;

    /** @param status the HTTP status; 503 if the server could not be reached */
    Refusal(int status, String detail, @Nullable Throwable cause) {
        super(detail, cause);
        this.status = status;
        this.reply = new Reply(null, detail, null);
    }

    private Refusal(int status, Reply reply) {
        super(reply.detail());
        this.status = status;
        this.reply = reply;
    }

    static Refusal of(String url, int status, byte[] body) {
        try {
            Reply reply = Json.read(body, Reply.class);
            return reply.detail() == null ? foreign(url, status, null) : new Refusal(status, reply);
        } catch (IllegalArgumentException e) {
            return foreign(url, status, e);
        }
    }

    static Refusal foreign(String url, int status, @Nullable Throwable cause) {
        return new Refusal(
                status,
                "%s answers with status %s, but not as Sluice does. Check the address, and whether it should have https."
                        .formatted(url, status),
                cause);
    }

    /** The same refusal, with a sentence more. */
    public Refusal adding(String advice) {
        return new Refusal(status, new Reply(reply.code(), getMessage() + " " + advice, reply.problems()));
    }

    public boolean is(ErrorCode code) {
        return code.name().equals(reply.code());
    }

    /** The faults of a project that was not accepted. */
    public List<Problem> problems() {
        return Objects.requireNonNullElse(reply.problems(), List.of());
    }

    public boolean isMisuse() {
        return status == 400;
    }

    boolean isNotFound() {
        return status == 404 && reply.code() != null;
    }

    public boolean isUnauthenticated() {
        return status == 401;
    }

    /** Whether the same request may succeed later. */
    public boolean mayPass() {
        return status >= 500;
    }
}
