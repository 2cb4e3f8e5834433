package dev.sluice.gateway.azkaban.login;

import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Endpoint;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.login.PasswordCheck;
import dev.sluice.gateway.session.Session;
import dev.sluice.gateway.session.Sessions;
import dev.sluice.gateway.throttle.Origin;
import dev.sluice.gateway.user.User;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseCookie.ResponseCookieBuilder;
import org.springframework.stereotype.Component;

/** Opens and ends sessions. */
@Component
class LoginCalls implements Calls {
    static final String COOKIE = "azkaban.browser.session.id";
    static final String PARAMETER = "session.id";

    private final PasswordCheck passwords;
    private final Sessions sessions;
    private final AuditTrail audit;

    LoginCalls(PasswordCheck passwords, Sessions sessions, AuditTrail audit) {
        this.passwords = passwords;
        this.sessions = sessions;
        this.audit = audit;
    }

    @Override
    public List<Call> calls() {
        return Stream.of(Endpoint.values())
                .map(endpoint -> Call.change(endpoint.flag("logout"), this::logout))
                .toList();
    }

    Reply login(Request request) {
        Function<String, Reply> refusal =
                why -> request.has(LoginPage.MARKER) ? LoginPage.saying(why, request) : Json.error(why);
        return faultIn(request)
                .map(refusal)
                .orElseGet(() -> withPassword(
                        request, user -> open(user, request), why -> refusal.apply("Incorrect Login. " + why)));
    }

    /** Checks the request's {@code username} and {@code password}. Clients know a refusal only in Azkaban's shapes. */
    Reply withPassword(Request request, Function<User, Reply> ifRight, Function<String, Reply> refusal) {
        Optional<User> user;
        try {
            user = passwords.logIn(request.text("username"), request.text("password"), Origin.at(request.address()));
        } catch (ApiException notNow) {
            return refusal.apply(notNow.detail());
        }
        return user.map(ifRight).orElseGet(() -> refusal.apply("Username/Password not found."));
    }

    Optional<Session> session(String id) {
        return sessions.bySecret(id, Session.Kind.AZKABAN);
    }

    private Reply open(User user, Request request) {
        String id = sessions.open(user, Session.Kind.AZKABAN).secret();
        Reply reply = request.has(LoginPage.MARKER)
                ? Reply.redirect(LoginPage.destination(request))
                : Json.success().put(PARAMETER, id);
        return reply.withHeader(
                HttpHeaders.SET_COOKIE, cookie(id, request).build().toString());
    }

    private static Optional<String> faultIn(Request request) {
        if (!request.has("username") || !request.has("password")) {
            return Optional.of("Incorrect Login.");
        }
        if (request.text("username").isBlank()) {
            return Optional.of("Incorrect Login. Username is empty.");
        }
        if (request.text("password").isBlank()) {
            return Optional.of("Incorrect Login. Password is empty.");
        }
        return Optional.empty();
    }

    private Reply logout(Request request) {
        Stream.concat(request.cookies(COOKIE).stream(), request.optional(PARAMETER).stream())
                .distinct()
                .flatMap(id -> session(id).stream())
                .forEach(session -> {
                    sessions.close(session);
                    audit.record(session.user(), "logout", Outcome.DONE, "from " + request.address());
                });
        return Reply.redirect("/")
                .withHeader(
                        HttpHeaders.SET_COOKIE,
                        cookie("", request).maxAge(0).build().toString());
    }

    /** Strict, because Azkaban's calls change things by GET, and a lax cookie goes along with any link. */
    private static ResponseCookieBuilder cookie(String id, Request request) {
        return ResponseCookie.from(COOKIE, id)
                .path("/")
                .httpOnly(true)
                .sameSite("Strict")
                .secure(request.isSecure());
    }
}
