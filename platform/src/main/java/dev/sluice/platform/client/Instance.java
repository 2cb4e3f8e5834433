package dev.sluice.platform.client;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.Method;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One address of a service, with its circuit breaker.
 *
 * <p>A call may rightly take minutes, so no timeout could tell a frozen process from a busy one in good time. Instead, once
 * a call has waited a second, the instance is asked for a sign of life. If it gives none, its calls are broken off and the
 * breaker stays open until it does.
 */
final class Instance {
    private static final Logger log = LoggerFactory.getLogger(Instance.class);

    /** Opens after five calls in a row found nobody, and tries again a moment later. Any reply counts as a success. */
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowSize(5)
            .minimumNumberOfCalls(5)
            .failureRateThreshold(100)
            .waitDurationInOpenState(Duration.ofMillis(250))
            .permittedNumberOfCallsInHalfOpenState(64)
            .build();

    private static final Duration LONG_WAIT = Duration.ofSeconds(1);
    private static final RequestConfig PROBE = RequestConfig.custom()
            .setConnectionRequestTimeout(Timeout.ofSeconds(2))
            .setResponseTimeout(Timeout.ofSeconds(2))
            .build();

    /** The breaker is open, so nothing was sent. */
    static final class Shunned extends ConnectException {}

    private final class Waiter {
        private final long since = System.nanoTime();
        private final Runnable breakOff;

        Waiter(Runnable breakOff) {
            this.breakOff = breakOff;
            waiters.add(this);
            watch();
        }

        synchronized void leave() {
            waiters.remove(this);
        }

        synchronized void breakOff() {
            if (waiters.remove(this)) {
                breakOff.run();
            }
        }
    }

    private final HttpHost host;
    private final CloseableHttpClient http;
    private final Executor inAWhile;
    private final CircuitBreaker breaker;
    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean watched = new AtomicBoolean();

    private volatile long answeredAt = System.nanoTime();

    /** @param probes has a thread for each instance that needs one */
    Instance(HttpHost host, CloseableHttpClient http, Executor probes) {
        this.host = host;
        this.http = http;
        this.inAWhile = CompletableFuture.delayedExecutor(LONG_WAIT.toMillis() / 2, TimeUnit.MILLISECONDS, probes);
        this.breaker = CircuitBreaker.of(host.toURI(), BREAKER);
    }

    HttpHost host() {
        return host;
    }

    ClassicHttpResponse send(HttpUriRequestBase request, @Nullable HttpContext context) throws IOException {
        if (!breaker.tryAcquirePermission()) {
            throw new Shunned();
        }
        var waiter = new Waiter(request::cancel);
        try {
            ClassicHttpResponse reply = http.executeOpen(host, request, context);
            answeredAt = System.nanoTime();
            breaker.onSuccess(0, TimeUnit.NANOSECONDS);
            return reply;
        } catch (IOException e) {
            breaker.onError(0, TimeUnit.NANOSECONDS, e);
            throw e;
        } catch (RuntimeException e) {
            breaker.releasePermission();
            if (request.isCancelled()) {
                throw new IOException("The call was broken off", e);
            }
            throw e;
        } finally {
            waiter.leave();
        }
    }

    /** For a call that another client makes. It fails if the instance is frozen. */
    <T> CompletableFuture<T> watch(Supplier<CompletableFuture<T>> call) {
        if (breaker.getState() == CircuitBreaker.State.FORCED_OPEN) {
            return CompletableFuture.failedFuture(new Shunned());
        }
        CompletableFuture<T> reply = call.get();
        var waiter = new Waiter(() -> reply.cancel(true));
        return reply.whenComplete((answer, failure) -> waiter.leave());
    }

    private void watch() {
        if (!watched.get() && watched.compareAndSet(false, true)) {
            inAWhile.execute(this::check);
        }
    }

    private void check() {
        try {
            if (isFrozen()) {
                shun();
            } else {
                admit();
            }
        } catch (IllegalStateException closed) {
            return;
        }
        watched.set(false);
        if (!waiters.isEmpty() || isShunned()) {
            watch();
        }
    }

    private boolean isFrozen() {
        if (isShunned()) {
            return isSilent();
        }
        long began = System.nanoTime();
        if (waiters.stream().noneMatch(waiter -> began - waiter.since > LONG_WAIT.toNanos())) {
            return false;
        }
        // Twice, since a pause of this process could make one probe time out. One that answers others is only busy.
        return IntStream.range(0, 2).allMatch(probe -> isSilent()) && answeredAt - began < 0;
    }

    private boolean isShunned() {
        return breaker.getState() == CircuitBreaker.State.FORCED_OPEN;
    }

    private void shun() {
        if (!isShunned()) {
            log.warn("{} gives no sign of life, and gets no calls until it does", host);
            breaker.transitionToForcedOpenState();
        }
        waiters.forEach(Waiter::breakOff);
    }

    private void admit() {
        if (isShunned()) {
            log.info("{} is called again", host);
            breaker.transitionToClosedState();
        }
    }

    /** Tomcat answers this request itself, however slow the service is. A refused connection is no silence either. */
    private boolean isSilent() {
        HttpClientContext context = HttpClientContext.create();
        context.setRequestConfig(PROBE);
        try {
            return http.execute(host, new BasicClassicHttpRequest(Method.OPTIONS, host, "*"), context, reply -> false);
        } catch (IOException e) {
            return e instanceof InterruptedIOException || e instanceof NoRouteToHostException;
        }
    }
}
