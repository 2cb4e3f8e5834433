package dev.sluice.gateway.azkaban.login;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.token.Tokens;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.UserAuthentication;
import java.util.Optional;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.stereotype.Component;

/** Finds out who is asking, and makes their call as them. */
@Component
public class Door {
    private final Users users;
    private final Tokens tokens;
    private final LoginCalls logins;

    Door(Users users, Tokens tokens, LoginCalls logins) {
        this.users = users;
        this.tokens = tokens;
        this.logins = logins;
    }

    public Reply admit(Request request, Call call) {
        if (request.isPost() && request.hasInUrl("password")) {
            return LoginNeeded.PASSWORD_IN_URL;
        }
        if (request.isPost() && request.optional("action").equals(Optional.of("login"))) {
            if (request.isCrossSite()) {
                // It would leave the browser logged in as whoever that site chose.
                throw new ApiException(ErrorCode.FORBIDDEN, "CSRF validation failed. Another site may not log you in.");
            }
            return logins.login(request);
        }

        // A browser adds its cookie whichever page makes the request, so only the other proofs show the user's intent.
        boolean forgeable = call.changesState() && request.isCrossSite();
        Optional<Identity> byCookie = request.cookies(LoginCalls.COOKIE).stream()
                .flatMap(id -> userOf(id).stream())
                .findFirst();
        Optional<Identity> user = byCookie.filter(known -> !forgeable)
                .or(() -> request.optional(LoginCalls.PARAMETER).flatMap(this::userOf));
        if (user.isPresent()) {
            return makeAs(user.get(), request, call);
        }
        if (request.isPost() && request.has("username") && request.has("password")) {
            return logins.withPassword(
                    request,
                    proven -> users.identityOf(proven.name())
                            .map(known -> makeAs(known, request, call))
                            .orElseGet(() -> LoginNeeded.inReplyTo(request)),
                    LoginNeeded::refusing);
        }
        if (byCookie.isPresent()) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "CSRF validation failed. A request from another site must pass session.id as a parameter.");
        }
        return LoginNeeded.inReplyTo(request);
    }

    private Optional<Identity> userOf(String sessionId) {
        return logins.session(sessionId).flatMap(session -> users.identityOf(session.user()));
    }

    private Reply makeAs(Identity user, Request request, Call call) {
        SecurityContextHolder.setContext(
                new SecurityContextImpl(new UserAuthentication(tokens.standInFor(user), user)));
        try {
            return call.answer().apply(request);
        } finally {
            SecurityContextHolder.clearContext();
        }
    }
}
