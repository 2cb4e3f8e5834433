package dev.sluice.platform.security;

import java.util.List;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;

/** An executor that has shown the token of an attempt that was placed on it. Its name is the executor's id. */
public final class AttemptCaller extends JwtAuthenticationToken {

    static final String TASK = "task";
    static final String PROJECT = "project";
    static final String VERSION = "version";

    AttemptCaller(Jwt token) {
        super(token, List.of());
    }

    public static AttemptCaller current() {
        return Caller.authentication(AttemptCaller.class);
    }

    public long project() {
        return number(PROJECT).longValue();
    }

    public int version() {
        return number(VERSION).intValue();
    }

    private Number number(String claim) {
        if (getToken().getClaims().get(claim) instanceof Number number) {
            return number;
        }
        throw TokenCheck.invalid();
    }
}
