package dev.sluice.platform.client;

import dev.sluice.platform.launch.SettingException;
import javax.net.ssl.SSLContext;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** The authorities that count, in place of Java's, when another service is called over HTTPS. */
public final class TrustedCertificates {
    public static final String SETTING = "sluice.services.trusted-certificates";

    private TrustedCertificates() {}

    /** @param pem the path of a PEM file, or its text */
    public static SSLContext in(String pem) {
        try {
            return SslBundle.of(new PemSslStoreBundle(null, PemSslStoreDetails.forCertificates(pem)))
                    .createSslContext();
        } catch (RuntimeException e) {
            throw new SettingException(
                    "There are no PEM certificates to be read in %s.".formatted(pem),
                    "Correct " + SETTING + ", or remove it.");
        }
    }
}
