package dev.sluice.platform.security;

import dev.sluice.contracts.access.Identity;
import java.util.List;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;

/** A user, with the token that stands for them between the services. */
public class UserAuthentication extends JwtAuthenticationToken {
    private final transient Identity identity;

    public UserAuthentication(Jwt token, Identity identity) {
        super(token, List.of(), identity.name());
        this.identity = identity;
    }

    public Identity identity() {
        return identity;
    }
}
