package dev.sluice.cli.remote;

import dev.sluice.contracts.login.AccessToken;
import dev.sluice.contracts.login.Credentials;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The server that the environment names, called as the user that it names. */
final class Server {

    static final String HELP = "%nThe server is at SLUICE_URL (default: http://127.0.0.1:8081). Set SLUICE_TOKEN, or"
            + " SLUICE_PASSWORD and SLUICE_USER (default: admin). SLUICE_CA_FILE names a PEM certificate to trust.";

    private static final JsonMapper JSON = new JsonMapper();

    private final HttpClient http;
    private final String url;
    private final @Nullable Credentials credentials;
    private @Nullable String token;

    Server(CommandLine command) {
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(10))
                .sslContext(Trust.ofEnvironment(command))
                .build();
        Map<String, String> environment = System.getenv();
        url = StringUtils.stripEnd(
                StringUtils.defaultIfBlank(environment.get("SLUICE_URL"), "http://127.0.0.1:8081")
                        .strip(),
                "/");
        if (!url.matches("(?i)https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
            throw new ParameterException(command, "SLUICE_URL must be an address like http://127.0.0.1:8081.");
        }
        token = StringUtils.stripToNull(environment.get("SLUICE_TOKEN"));
        if (token != null && !token.matches("[!-~]+")) {
            throw new ParameterException(command, "SLUICE_TOKEN must be the token alone, with no spaces in it.");
        }
        String password = StringUtils.defaultString(environment.get("SLUICE_PASSWORD"));
        credentials = password.isEmpty()
                ? null
                : new Credentials(StringUtils.defaultIfBlank(environment.get("SLUICE_USER"), "admin"), password);
        if (token == null && credentials == null) {
            throw new ParameterException(command, "Set SLUICE_TOKEN, or SLUICE_USER and SLUICE_PASSWORD, to log in.");
        }
    }

    <T> T get(String path, Class<T> reply) throws InterruptedException {
        return asUser(request(path), reply);
    }

    <T> T post(String path, Object body, Class<T> reply) throws InterruptedException {
        return asUser(posting(path, body), reply);
    }

    /** The server hashes each password in a file of users, which takes it a tenth of a second. */
    <T> T upload(String path, Path file, Class<T> reply) throws IOException, InterruptedException {
        return asUser(request(path).timeout(Duration.ofMinutes(30)).POST(BodyPublishers.ofFile(file)), reply);
    }

    private <T> T asUser(HttpRequest.Builder request, Class<T> reply) throws InterruptedException {
        if (token != null) {
            try {
                return send(request.setHeader("Authorization", "Bearer " + token), reply);
            } catch (Refusal refusal) {
                // A long wait can outlast a token.
                if (!refusal.isUnauthenticated()) {
                    throw refusal;
                }
                if (credentials == null) {
                    throw new Refusal(
                            401,
                            refusal.getMessage()
                                    + " A login's token lasts minutes: put an API token in SLUICE_TOKEN, or set SLUICE_PASSWORD.",
                            refusal);
                }
            }
        }
        token = send(posting("/login", credentials), AccessToken.class).token();
        return send(request.setHeader("Authorization", "Bearer " + token), reply);
    }

    private HttpRequest.Builder posting(String path, @Nullable Object body) {
        return request(path)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + "/api/v1" + path)).timeout(Duration.ofMinutes(1));
    }

    private <T> T send(HttpRequest.Builder request, Class<T> reply) throws InterruptedException {
        HttpResponse<byte[]> response;
        try {
            response = http.send(request.build(), BodyHandlers.ofByteArray());
        } catch (SSLHandshakeException e) {
            throw new Refusal(
                    400,
                    "The certificate of %s is not accepted (%s). Use a name that it is for, and set %s to it or its issuer's."
                            .formatted(url, e.getMessage(), Trust.VARIABLE),
                    e);
        } catch (IOException e) {
            throw new Refusal(
                    503, "No answer from %s (%s). Start the server, or correct SLUICE_URL.".formatted(url, e), e);
        }
        int status = response.statusCode();
        String foreign = "%s answers with status %s, but not as Sluice does. Check SLUICE_URL.".formatted(url, status);
        try {
            if (status / 100 == 2) {
                return JSON.readValue(response.body(), reply);
            }
            throw new Refusal(
                    status, JSON.readTree(response.body()).path("detail").asString(foreign), null);
        } catch (JacksonException e) {
            throw new Refusal(status, foreign, e);
        }
    }
}
