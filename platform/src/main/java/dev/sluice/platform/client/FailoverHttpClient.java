package dev.sluice.platform.client;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.Configurable;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.Method;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.pool.ConnPoolControl;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a request to the first instance of a service that takes it, beginning with the one that last did. A request that
 * may have arrived is sent again only if it merely reads.
 */
final class FailoverHttpClient extends CloseableHttpClient implements Configurable {
    private static final Logger log = LoggerFactory.getLogger(FailoverHttpClient.class);

    private final Service service;
    private final Supplier<List<Instance>> lookUp;
    private final ConnPoolControl<?> pool;
    private final Consumer<HttpRequest> addHeaders;
    private final RequestConfig config;
    private volatile List<Instance> instances = List.of();
    private volatile int preferred;

    FailoverHttpClient(
            Service service,
            Duration longestSilence,
            Supplier<List<Instance>> lookUp,
            ConnPoolControl<?> pool,
            Consumer<HttpRequest> addHeaders) {
        this.service = service;
        this.lookUp = lookUp;
        this.pool = pool;
        this.addHeaders = addHeaders;
        this.config = RequestConfig.custom()
                .setConnectionRequestTimeout(Timeout.ofSeconds(10))
                .setResponseTimeout(Timeout.of(longestSilence))
                .build();
    }

    @Override
    public RequestConfig getConfig() {
        return config;
    }

    @Override
    protected CloseableHttpResponse doExecute(
            @Nullable HttpHost unused, ClassicHttpRequest request, @Nullable HttpContext context) {
        addHeaders.accept(request);
        try {
            return sendToAny(instances(), (HttpUriRequestBase) request, context);
        } catch (IOException e) {
            log.debug("A call to the {} failed", service.title(), e);
            throw neverSent(e) || onlyReads(request)
                    ? unreachable()
                    : unavailable("The %s did not answer, so the request may or may not have taken effect.");
        }
    }

    private CloseableHttpResponse sendToAny(
            List<Instance> candidates, HttpUriRequestBase request, @Nullable HttpContext context) throws IOException {
        int first = preferred;
        for (int tries = 1; ; tries++) {
            int index = (first + tries - 1) % candidates.size();
            HttpHost host = candidates.get(index).host();
            request.setScheme(host.getSchemeName());
            request.setAuthority(new URIAuthority(host));
            request.removeHeaders(HttpHeaders.HOST);
            try {
                return CloseableHttpResponse.adapt(candidates.get(index).send(request, context));
            } catch (IOException e) {
                preferred = (index + 1) % candidates.size();
                request.reset();
                if (!(e instanceof Instance.Shunned)) {
                    // The other connections to an instance that died are dead too.
                    pool.closeIdle(TimeValue.ZERO_MILLISECONDS);
                }
                if (tries >= allowedTries(request, e, candidates.size())) {
                    throw e;
                }
            }
        }
    }

    private static int allowedTries(ClassicHttpRequest request, IOException failure, int instances) {
        if (neverSent(failure)) {
            return instances;
        }
        if (!onlyReads(request)) {
            return 1;
        }
        // One more, in case all that was wrong was a connection from before a restart.
        return failure instanceof SocketTimeoutException ? instances : instances + 1;
    }

    private static boolean neverSent(IOException e) {
        return e instanceof ConnectException
                || e instanceof ConnectTimeoutException
                || e instanceof NoRouteToHostException
                || e instanceof UnknownHostException;
    }

    private static boolean onlyReads(ClassicHttpRequest request) {
        return Method.isSafe(request.getMethod());
    }

    private List<Instance> instances() {
        List<Instance> known = instances;
        if (known.isEmpty()) {
            known = lookUp.get();
            instances = known;
        }
        if (known.isEmpty()) {
            throw unavailable("The address of the %s is not known. Set " + service.setting() + ".");
        }
        return known;
    }

    private ApiException unreachable() {
        return unavailable("The %s cannot be reached. Try again shortly.");
    }

    private ApiException unavailable(String sentence) {
        return new ApiException(ErrorCode.UNAVAILABLE, sentence.replace("%s", service.title()));
    }

    /** The pool belongs to {@link ServiceClients}. */
    @Override
    public void close() {}

    @Override
    public void close(CloseMode mode) {}
}
