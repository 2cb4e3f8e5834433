package dev.sluice.cli.azkaban;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.remote.Route;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A login at Azkaban, which is renewed if a restart ends it. Threads may share it. */
public final class Session implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration PATIENCE_FOR_A_ZIP = Duration.ofHours(1);

    private final HttpClient http;
    private final String url;
    private final String credentials;
    private volatile String id;

    /** @param trust null for the certificates that Java trusts */
    public Session(String url, String user, String password, @Nullable SSLContext trust) {
        var client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        this.http = (trust == null ? client : client.sslContext(trust)).build();
        this.url = url;
        this.credentials = new Route("")
                .with("action", "login")
                .with("username", user)
                .with("password", password)
                .target()
                .substring(1);
        this.id = logIn();
    }

    String url() {
        return url;
    }

    JsonNode ajax(Route call) {
        String used = id;
        JsonNode reply = json(call, fetch(call));
        if (reply.path("error").asString("").equals("session")) {
            renew(used);
            reply = json(call, fetch(call));
        }
        if (reply.has("error")) {
            throw new AzkabanException("Azkaban refuses %s: %s".formatted(call.target(), text(reply.path("error"))));
        }
        return reply;
    }

    /** For the few facts that only its pages show. Whatever comes back is given, an error page too. */
    String page(Route page) {
        return new String(fetch(page).body(), UTF_8);
    }

    /** @return the name under which it was uploaded */
    String download(Route zip, Path to) {
        HttpResponse<Path> reply = send(get(zip), BodyHandlers.ofFile(to), PATIENCE_FOR_A_ZIP);
        String disposition = reply.headers().firstValue("Content-Disposition").orElse(null);
        if (reply.statusCode() != 200 || disposition == null) {
            throw new AzkabanException("Azkaban answers %s with status %d and no zip. See its server log."
                    .formatted(zip.target(), reply.statusCode()));
        }
        String name = StringUtils.substringBetween(disposition, "filename=\"", "\"");
        return name != null && name.matches("[\\w. -]{1,100}\\.zip") ? name : "project.zip";
    }

    @Override
    public void close() {
        try {
            send(get(new Route("/?logout")), BodyHandlers.discarding(), Duration.ofSeconds(5));
        } catch (AzkabanException unanswered) {
            // It ends by itself after some idle hours.
        }
    }

    private synchronized void renew(String stale) {
        if (id.equals(stale)) {
            id = logIn();
        }
    }

    private String logIn() {
        var request = HttpRequest.newBuilder(URI.create(url + "/"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(credentials));
        JsonNode reply = json(new Route("the login"), send(request, BodyHandlers.ofByteArray(), PATIENCE));
        if (!reply.has("session.id")) {
            throw new AzkabanException("%s refuses the login: %s Check --user and the password."
                    .formatted(url, text(reply.path("error"))));
        }
        return reply.path("session.id").asString();
    }

    private HttpResponse<byte[]> fetch(Route route) {
        return send(get(route), BodyHandlers.ofByteArray(), PATIENCE);
    }

    /** By cookie, so that the id is in no access log. */
    private HttpRequest.Builder get(Route route) {
        return HttpRequest.newBuilder(URI.create(url + route.target()))
                .header("Cookie", "azkaban.browser.session.id=" + id);
    }

    private JsonNode json(Route call, HttpResponse<byte[]> reply) {
        String foreign = "%s answers %s with status %d, and not as Azkaban's API does. Check --url, and its server log."
                .formatted(url, call.target(), reply.statusCode());
        try {
            JsonNode tree = JsonMapper.shared().readTree(reply.body());
            if (tree.isObject() && (reply.statusCode() == 200 || tree.has("error"))) {
                return tree;
            }
            throw new AzkabanException(foreign);
        } catch (JacksonException e) {
            throw new AzkabanException(foreign, e);
        }
    }

    /** A request's own timeout would not cover its body. */
    private <T> HttpResponse<T> send(HttpRequest.Builder request, BodyHandler<T> body, Duration patience) {
        Future<HttpResponse<T>> reply = http.sendAsync(request.build(), body);
        try {
            return reply.get(patience.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            String fix = e.getCause() instanceof SSLException
                    ? "Check whether it has https, and give its certificate with --ca-file."
                    : "Check --url, and that it is up.";
            throw new AzkabanException("No answer from Azkaban at %s (%s). %s".formatted(url, e.getCause(), fix), e);
        } catch (TimeoutException e) {
            reply.cancel(true);
            throw new AzkabanException("No answer from Azkaban at %s in %d s.".formatted(url, patience.toSeconds()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AzkabanException("Interrupted.", e);
        }
    }

    /** Some calls put a whole exception there. */
    private static String text(JsonNode error) {
        return error.isObject() ? error.path("message").asString("") : error.asString("");
    }
}
