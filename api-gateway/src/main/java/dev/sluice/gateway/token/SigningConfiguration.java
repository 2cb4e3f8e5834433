package dev.sluice.gateway.token;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.platform.security.UserTokens;
import java.text.ParseException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Loads the signing key, making it at the first start. Every gateway on one database has the same one. */
@Configuration(proxyBeanMethods = false)
class SigningConfiguration {
    private static final int GENERATION = 1;

    @Bean
    UserTokens userTokens(SigningKeyRepository keys, JdbcClient sql, Environment settings)
            throws JOSEException, ParseException {
        var box = new SecretBox(settings, "sluice signing keys");
        if (keys.findById(GENERATION).isEmpty()) {
            RSAKey key = new RSAKeyGenerator(2048)
                    .keyUse(KeyUse.SIGNATURE)
                    .keyIDFromThumbprint(true)
                    .generate();
            keys.insertIfAbsent(GENERATION, box.seal(key.toJSONString()));
        }
        box.reseal(sql, "signing_keys", "encrypted_key");
        byte[] stored = keys.findById(GENERATION).orElseThrow().encryptedKey();
        return new UserTokens(RSAKey.parse(box.open(stored).orElseThrow(SigningConfiguration::anotherSecret)));
    }

    @Bean
    JWKSource<SecurityContext> ownKeys(UserTokens signer) {
        return new ImmutableJWKSet<>(signer.publicKeys());
    }

    private static SettingException anotherSecret() {
        return new SettingException(
                "sluice.encryption-keys lacks the key that this database's signing key was stored under.",
                "Use the keys of the other services. If the old key is lost, empty the table signing_keys;"
                        + " tokens issued so far then stop working.");
    }
}
