package dev.sluice.platform.audit;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.platform.client.ClientAddress;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.util.UriUtils;

/** What is known of a user's REST call so far. When the call ends this becomes its entry, if it deserves one. */
public final class AuditedCall {

    private static final String ATTRIBUTE = AuditedCall.class.getName();

    /** Parameters that only name things. Any other might hold a secret. */
    private static final Set<String> NAMING = Set.of("project", "flow", "job", "kind", "name", "user");

    private final HttpServletRequest request;
    private final String user;
    private final String action;
    private boolean changes;
    private @Nullable Long projectId;
    private @Nullable String project;
    private @Nullable String words;
    private boolean refused;
    private boolean tried;

    private AuditedCall(HttpServletRequest request, String user, String action, boolean changes) {
        this.request = request;
        this.user = user;
        this.action = action;
        this.changes = changes;
    }

    public static void begin(HttpServletRequest request, String user, String action, boolean changes) {
        request.setAttribute(ATTRIBUTE, new AuditedCall(request, user, action, changes));
    }

    /** Empty unless this thread is serving a user's REST call. */
    public static Optional<AuditedCall> current() {
        return Optional.ofNullable(RequestContextHolder.getRequestAttributes())
                .map(request -> (AuditedCall) request.getAttribute(ATTRIBUTE, RequestAttributes.SCOPE_REQUEST));
    }

    public void concerns(long id, String name) {
        projectId = id;
        project = name;
    }

    public void refuse(String why) {
        refused = true;
        words = why;
    }

    void describe(String words) {
        this.words = words;
    }

    void markUnchanged() {
        changes = false;
    }

    void markTried() {
        tried = true;
    }

    /** A change that was turned down for any reason but a lack of rights has changed nothing, and leaves no entry. */
    public void end(int httpStatus, AuditTrail trail) {
        if (refused || (changes && httpStatus == HttpStatus.FORBIDDEN.value())) {
            record(Outcome.REFUSED, trail);
        } else if (changes && httpStatus < HttpStatus.BAD_REQUEST.value()) {
            record(Outcome.DONE, trail);
        } else if (changes && httpStatus >= HttpStatus.INTERNAL_SERVER_ERROR.value()) {
            record(Outcome.UNCONFIRMED, trail);
        } else if (tried) {
            record(Outcome.FAILED, trail);
        }
    }

    private void record(Outcome outcome, AuditTrail trail) {
        String call = request.getMethod() + " " + target() + " from " + ClientAddress.of(request);
        trail.record(user, action, outcome, projectId, project, words == null ? call : words + " (" + call + ")");
    }

    private String target() {
        String names = Stream.of(StringUtils.split(StringUtils.defaultString(request.getQueryString()), '&'))
                .filter(parameter -> NAMING.contains(StringUtils.substringBefore(parameter, '=')))
                .collect(joining("&"));
        String target = request.getRequestURI() + (names.isEmpty() ? "" : "?" + names);
        try {
            return UriUtils.decode(target, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException strayPercentSign) {
            return target;
        }
    }
}
