package dev.sluice.platform.testing;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.platform.security.UserTokens;
import java.time.Duration;
import java.time.Instant;
import org.springframework.context.annotation.Bean;

/** A test that has {@code @Import(TestLogin.class)} gets a service that trusts these tokens. The key is new in each JVM. */
public class TestLogin {
    private static final UserTokens TOKENS = newSigner();
    private static final String ADMIN = token("admin", Permission.ADMIN);

    /** Takes the place of fetching the keys from the gateway. */
    @Bean
    JWKSource<SecurityContext> testKeys() {
        return new ImmutableJWKSet<>(TOKENS.publicKeys());
    }

    public static String adminToken() {
        return ADMIN;
    }

    /** @param global what the user's roles give */
    public static String token(String user, Permission... global) {
        return token(Identity.of(user, global));
    }

    public static String token(Identity user) {
        return TOKENS.issue(user, Instant.now().plus(Duration.ofDays(1))).getTokenValue();
    }

    /** A signer with a key of its own, which nothing trusts yet. */
    public static UserTokens newSigner() {
        try {
            return new UserTokens(
                    new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate());
        } catch (JOSEException e) {
            throw new IllegalStateException("Every JVM has RSA", e);
        }
    }
}
