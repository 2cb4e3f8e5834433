package dev.sluice.standalone.outside;

import dev.sluice.embedded.StartupException;
import dev.sluice.platform.client.TrustedCertificates;
import dev.sluice.platform.security.AttemptTokens;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.http.HttpStatus;

/** Tries the address from which an executor is to fetch archives and secrets. Otherwise its first job would only wait. */
public final class ServerCheck {
    private static final int PATIENCE_MILLIS = 5000;

    private ServerCheck() {}

    public static void at(String url, Map<String, String> settings, boolean plainHttp) {
        if (!url.matches("(?i)https?://(\\[[\\p{XDigit}:.]+]|[a-z0-9.-]+)(:\\d{1,5})?/?")) {
            throw new StartupException("'%s' is no address of a server. Give --url https://HOST:PORT.".formatted(url));
        }
        if (!plainHttp && !url.matches("(?i)https:.*|http://(localhost|127\\.[\\d.]+|\\[::1])([:/].*)?")) {
            throw new StartupException(
                    "Secrets would come from %s unencrypted. Give the server a certificate or, on a network that you trust, add --plain-http."
                            .formatted(url));
        }
        int status = statusOf(url, settings);
        String problem = "%s answers a call of %s/archive with status %s, where Sluice would ask for a token."
                .formatted(url, AttemptTokens.PATH, status);
        if (status >= HttpStatus.INTERNAL_SERVER_ERROR.value()) {
            throw new UnreachableException(problem + " Check that the server is running.", new IOException(problem));
        }
        if (status != HttpStatus.UNAUTHORIZED.value()) {
            throw new StartupException(problem + " Check --url, and that a proxy in front passes that path on.");
        }
    }

    private static int statusOf(String url, Map<String, String> settings) {
        try {
            var call = (HttpURLConnection) URI.create(url)
                    .resolve(AttemptTokens.PATH + "/archive")
                    .toURL()
                    .openConnection();
            String trusted = Outside.binder(settings)
                    .bind(TrustedCertificates.SETTING, String.class)
                    .orElse(null);
            if (call instanceof HttpsURLConnection secure && trusted != null) {
                secure.setSSLSocketFactory(TrustedCertificates.in(trusted).getSocketFactory());
            }
            call.setConnectTimeout(PATIENCE_MILLIS);
            call.setReadTimeout(PATIENCE_MILLIS);
            call.setInstanceFollowRedirects(false);
            int status = call.getResponseCode();
            call.disconnect();
            return status;
        } catch (SSLException e) {
            throw new StartupException(
                    "%s shows no certificate that is trusted and names that host (%s). Give --ca-file the PEM certificate of the authority that signed it, or correct --url."
                            .formatted(url, ExceptionUtils.getRootCauseMessage(e)),
                    e);
        } catch (IOException e) {
            throw new UnreachableException(
                    "The server cannot be reached at %s (%s). Start it with a --host that this machine reaches, and give that address to --url."
                            .formatted(url, e),
                    e);
        }
    }
}
