package dev.sluice.cli.remote;

import dev.sluice.cli.terminal.Misuse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Which certificates a server may show: those that Java trusts, or else those of a file. */
public final class Trust {

    public static final String VARIABLE = "SLUICE_CA_FILE";

    private Trust() {}

    public static SSLContext of(String file) {
        try {
            return in(Path.of(file));
        } catch (IOException | GeneralSecurityException e) {
            throw new Misuse("%s or --ca-file must name a PEM file of certificates, and %s is not one (%s)."
                    .formatted(VARIABLE, file, e instanceof IOException ? "it cannot be read" : e.getMessage()));
        }
    }

    private static SSLContext in(Path file) throws IOException, GeneralSecurityException {
        var store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(file)) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
        }
        if (store.size() == 0) {
            throw new CertificateException("it is empty");
        }
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        var context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
