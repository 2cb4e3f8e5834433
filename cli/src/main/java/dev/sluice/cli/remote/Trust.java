package dev.sluice.cli.remote;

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
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Which certificates a server may show: those that Java trusts, or else those of a file. */
final class Trust {

    static final String VARIABLE = "SLUICE_CA_FILE";

    private Trust() {}

    static SSLContext ofEnvironment(CommandLine command) {
        String file = System.getenv(VARIABLE);
        try {
            return StringUtils.isBlank(file) ? SSLContext.getDefault() : in(Path.of(file));
        } catch (IOException | GeneralSecurityException e) {
            throw new ParameterException(
                    command,
                    "%s must name a PEM file of certificates, and %s is not (%s).".formatted(VARIABLE, file, e),
                    e);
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
