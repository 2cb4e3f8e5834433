package dev.sluice.gateway.login;

import dev.sluice.contracts.access.Identity;
import dev.sluice.gateway.apitoken.ApiTokens;
import dev.sluice.gateway.oidc.ProviderTokens;
import dev.sluice.gateway.session.Session;
import dev.sluice.gateway.session.Sessions;
import dev.sluice.gateway.token.Tokens;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Failures;
import dev.sluice.platform.security.UserCheck;
import java.util.Optional;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.stereotype.Component;

/**
 * Turns whatever token a client shows into the one that the services take. For a token that is in use all of this
 * comes from memory, with nothing verified or signed anew.
 */
@Component
class BearerCheck implements UserCheck {
    static final String ENDED = "This login has ended. Log in again.";

    private final Tokens tokens;
    private final Sessions sessions;
    private final Users users;
    private final ApiTokens apiTokens;
    private final Optional<ProviderTokens> provider;

    BearerCheck(Tokens tokens, Sessions sessions, Users users, ApiTokens apiTokens, Optional<ProviderTokens> provider) {
        this.tokens = tokens;
        this.sessions = sessions;
        this.users = users;
        this.apiTokens = apiTokens;
        this.provider = provider;
    }

    @Override
    public Visitor check(String token) {
        try {
            if (token.startsWith(ApiTokens.PREFIX)) {
                return admit(
                        apiTokens.passFor(token),
                        "This API token is unknown, revoked or expired, or its user is disabled.");
            }
            if (provider.isPresent() && provider.get().isClaimedBy(token)) {
                return admit(provider.get().passFor(token), "The user of this token is disabled or deleted in Sluice.");
            }
            return admit(new LoginPass(tokens.sessionIdIn(token)), ENDED);
        } catch (AuthenticationException refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            ApiException cause = Failures.explain(failure);
            throw cause.code().httpStatus() < 500
                    ? new InvalidBearerTokenException(cause.detail())
                    : new InvalidBearerTokenException("The token cannot be checked.", cause);
        }
    }

    private Visitor admit(Visitor.Pass pass, String ifEnded) {
        Identity user = pass.holder().orElseThrow(() -> new InvalidBearerTokenException(ifEnded));
        return new Visitor(tokens.standInFor(user), user, pass);
    }

    /** It follows the login and not the token, so that a stream outlasts the token that opened it. */
    private final class LoginPass implements Visitor.Pass {
        private final String sessionId;

        LoginPass(String sessionId) {
            this.sessionId = sessionId;
        }

        @Override
        public Optional<Identity> holder() {
            return session().flatMap(session -> users.identityOf(session.user()));
        }

        @Override
        public Optional<Session> session() {
            return sessions.byId(sessionId);
        }
    }
}
