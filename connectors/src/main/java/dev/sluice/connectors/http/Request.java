package dev.sluice.connectors.http;

import dev.sluice.connectors.call.CallException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** @param headers they go to this URL's scheme, host and port alone, since any of them may be a credential */
public record Request(
        String method,
        URI url,
        Map<String, String> headers,
        @Nullable String body) implements Serializable {

    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MOST_REDIRECTS = 5;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

    /** The scheme, the host and the port, in one spelling. */
    public static String originOf(URI url) {
        int port = url.getPort() >= 0 ? url.getPort() : isSecure(url) ? 443 : 80;
        return (url.getScheme() + "://" + url.getHost() + ":" + port).toLowerCase(Locale.ROOT);
    }

    /** Only a request that changes nothing follows redirects, and never from https to http. */
    HttpResponse<InputStream> send(Set<Integer> finalStatuses) throws IOException, InterruptedException {
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
        URI target = url;
        boolean atHome = true;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            atHome &= originOf(target).equals(originOf(url));
            HttpResponse<InputStream> reply = client.send(to(target, atHome), BodyHandlers.ofInputStream());
            Optional<URI> next = finalStatuses.contains(reply.statusCode()) ? Optional.empty() : redirectOf(reply);
            if (next.isEmpty()) {
                return reply;
            }
            reply.body().close();
            target = next.get();
        }
        throw new CallException("%s was redirected more than %d times.".formatted(this, MOST_REDIRECTS));
    }

    private HttpRequest to(URI target, boolean atHome) {
        var request = HttpRequest.newBuilder(target)
                .method(method, body != null && atHome ? BodyPublishers.ofString(body) : BodyPublishers.noBody())
                .header("User-Agent", "Sluice");
        if (atHome) {
            headers.forEach(request::setHeader);
        }
        return request.build();
    }

    private Optional<URI> redirectOf(HttpResponse<?> reply) {
        return reply.headers()
                .firstValue("Location")
                .filter(location -> REDIRECTS.contains(reply.statusCode()))
                .filter(location -> method.equals("GET") || method.equals("HEAD"))
                .map(reply.uri()::resolve)
                .filter(next -> isSecure(next) || !isSecure(reply.uri()));
    }

    private static boolean isSecure(URI url) {
        return "https".equalsIgnoreCase(url.getScheme());
    }

    /** Without the query, which often holds a key. */
    @Override
    public String toString() {
        String port = url.getPort() < 0 ? "" : ":" + url.getPort();
        return method + " " + url.getScheme() + "://" + url.getHost() + port + url.getRawPath();
    }
}
