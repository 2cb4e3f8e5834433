package dev.sluice.gateway.token;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.session.Session;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.platform.security.UserAuthentication;
import java.util.Optional;
import org.springframework.security.oauth2.jwt.Jwt;

/** The user behind a request to the REST API. */
public final class Visitor extends UserAuthentication {
    private final transient Pass pass;

    /** What a client has shown, once it is known to be genuine. */
    public interface Pass {
        /** Who it stands for now; empty once it has been ended. This takes no call to the database, as a rule. */
        Optional<Identity> holder();

        /** The login that it belongs to. An API token has none, nor has a provider's token. */
        default Optional<Session> session() {
            return Optional.empty();
        }
    }

    public Visitor(Jwt standIn, Identity identity, Pass pass) {
        super(standIn, identity);
        this.pass = pass;
    }

    public static Visitor current() {
        return Caller.authentication(Visitor.class);
    }

    public Optional<Session> session() {
        return pass.session();
    }

    /** Whether the user is still logged in, with the rights that they came with. */
    public boolean isUnchanged() {
        return pass.holder().filter(identity()::equals).isPresent();
    }

    /** For what would let an API token outgrow its scope or its life. */
    public void requireLogin(String action) {
        if (identity().scope() != null) {
            throw new ApiException(ErrorCode.FORBIDDEN, "An API token cannot %s. Log in to do that.".formatted(action));
        }
    }
}
