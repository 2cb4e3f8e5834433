package dev.sluice.scheduler.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.routing.RoutingSupport;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Makes one request to someone else's server, within a fixed time. No error repeats the URL: it may hold a token. */
@Component
public final class Http {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int LONGEST_REPLY = 4096;
    private static final int MOST_CONNECTIONS = 1024;

    public record Request(String method, String url, Map<String, String> headers, String body) {}

    /** @param body no more than its start */
    public record Reply(int status, String body) {
        /** Going by the status alone. Redirects are not followed. */
        public Outcome outcome() {
            if (status / 100 == 2) {
                return Outcome.DELIVERED;
            }
            return new Outcome("HTTP " + status, status == 408 || status == 429 || status >= 500);
        }
    }

    private final GuardedResolver resolver;
    private final Supplier<CloseableHttpClient> client = SingletonSupplier.of(this::newClient);

    /** @param ownOnPort the addresses of Sluice's own parts that listen on a port */
    public Http(IntFunction<List<InetSocketAddress>> ownOnPort) {
        resolver = new GuardedResolver(ownOnPort);
    }

    /** @param judge says what a reply means */
    public Outcome send(Request request, UUID key, Function<Reply, Outcome> judge) throws InterruptedException {
        HttpUriRequestBase built;
        try {
            built = build(request, key);
        } catch (IllegalArgumentException e) {
            return Outcome.refused("its URL, method or a header is not valid");
        }
        var reading = new Reading();
        var exchange = new FutureTask<>(() -> exchange(built, reading));
        // Neither a look-up nor a server that drips its answer can hold the caller up.
        var thread = new Thread(exchange, "outgoing-call");
        thread.setDaemon(true);
        thread.start();
        try {
            return judge.apply(exchange.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
        } catch (ExecutionException | TimeoutException e) {
            // A status that has arrived counts, even if the rest of the reply never does.
            return reading.reply().map(judge).orElseGet(() -> describe(e.getCause()));
        } finally {
            built.cancel();
        }
    }

    private Reply exchange(HttpUriRequestBase request, Reading reading) throws IOException {
        HttpHost host = RoutingSupport.normalize(
                new HttpHost(request.getScheme(), request.getAuthority()), DefaultSchemePortResolver.INSTANCE);
        // If the call goes through a proxy, the client itself looks up only the proxy.
        resolver.check(OwnAddresses.addressesOf(host.getHostName()), host.getPort());
        ClassicHttpResponse response = client.get().executeOpen(host, request, null);
        reading.take(response);
        return reading.reply().orElseThrow();
    }

    private CloseableHttpClient newClient() {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .useSystemProperties()
                        .setDnsResolver(resolver)
                        .setMaxConnPerRoute(MOST_CONNECTIONS)
                        .setMaxConnTotal(MOST_CONNECTIONS)
                        .build())
                .setProxySelector(ProxySelector.getDefault())
                .setConnectionReuseStrategy((request, response, context) -> false)
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
                .setUserAgent("Sluice")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
    }

    private static HttpUriRequestBase build(Request request, UUID key) {
        URI url = URI.create(request.url());
        // Java's own client is the stricter about what a URL, a method and a header may be.
        var checked = HttpRequest.newBuilder(url).method(request.method(), HttpRequest.BodyPublishers.noBody());
        request.headers().forEach(checked::setHeader);

        var built = new HttpUriRequestBase(request.method(), url);
        built.setAuthority(new URIAuthority(url.getHost(), url.getPort()));
        built.setHeader("Date", DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC)));
        built.setHeader("Idempotency-Key", key.toString());
        request.headers().forEach(built::setHeader);
        built.setEntity(new ByteArrayEntity(request.body().getBytes(UTF_8), null));
        return built;
    }

    private static Outcome describe(@Nullable Throwable cause) {
        if (cause instanceof GuardedResolver.ClosedException) {
            return Outcome.refused(String.valueOf(cause.getMessage()));
        }
        if (cause == null || cause instanceof InterruptedIOException) {
            return Outcome.notNow("no answer within %d s".formatted(PATIENCE.toSeconds()));
        }
        if (cause instanceof SSLException) {
            return Outcome.notNow("TLS failed: " + cause.getMessage());
        }
        return Outcome.notNow(
                cause instanceof ConnectException || cause instanceof UnknownHostException
                        ? "the host is unknown or takes no connections"
                        : "the connection broke before there was an answer");
    }

    /** Keeps the status and the start of the body. */
    private static final class Reading {
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();
        private volatile int status;

        /** Leaves the response open, since closing it would read it to its end. Cancelling the request closes it. */
        void take(ClassicHttpResponse response) throws IOException {
            status = response.getCode();
            HttpEntity entity = response.getEntity();
            InputStream content = entity == null ? InputStream.nullInputStream() : entity.getContent();
            for (int next = content.read(); next >= 0 && body.size() < LONGEST_REPLY; next = content.read()) {
                body.write(next);
            }
        }

        Optional<Reply> reply() {
            return status == 0 ? Optional.empty() : Optional.of(new Reply(status, body.toString(UTF_8)));
        }
    }
}
