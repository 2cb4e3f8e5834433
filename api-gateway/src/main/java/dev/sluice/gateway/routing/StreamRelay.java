package dev.sluice.gateway.routing;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Problems;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;

/**
 * Copies one streamed reply to its reader without ever blocking. More is asked for only once the last has been
 * written, so a slow reader slows the source and takes no memory here. When either side ends, so does the other.
 */
final class StreamRelay implements Flow.Subscriber<List<ByteBuffer>>, WriteListener, AsyncListener {
    interface Source extends Supplier<CompletionStage<HttpResponse<Flow.Publisher<List<ByteBuffer>>>>> {}

    private static final Logger log = LoggerFactory.getLogger(StreamRelay.class);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private final AsyncContext exchange;
    private final HttpServletResponse response;
    private final ServletOutputStream reader;
    private final Source source;
    private final Problems problems;
    private final Queue<ByteBuffer> unwritten = new ArrayDeque<>();

    private Flow.@Nullable Subscription subscription;
    private boolean opened;
    private boolean unflushed;
    private boolean askedForMore;
    private boolean sourceEnded;
    private boolean closed;
    private long movedAt = System.nanoTime();

    private StreamRelay(AsyncContext exchange, Source source, Problems problems) throws IOException {
        this.exchange = exchange;
        this.response = (HttpServletResponse) exchange.getResponse();
        this.reader = response.getOutputStream();
        this.source = source;
        this.problems = problems;
    }

    static StreamRelay start(AsyncContext exchange, Source source, Problems problems) throws IOException {
        var relay = new StreamRelay(exchange, source, problems);
        exchange.setTimeout(0);
        exchange.addListener(relay);
        relay.reader.setWriteListener(relay);
        return relay;
    }

    /** First called once the filters are done with the response, which is when another thread may have it. */
    @Override
    public synchronized void onWritePossible() {
        if (opened) {
            pump();
            return;
        }
        opened = true;
        source.get().thenAccept(this::begin).exceptionally(failure -> {
            refuse(failure);
            return null;
        });
    }

    private synchronized void begin(HttpResponse<Flow.Publisher<List<ByteBuffer>>> reply) {
        if (!closed) {
            response.setStatus(reply.statusCode());
            reply.headers().firstValue(HttpHeaders.CONTENT_TYPE).ifPresent(response::setContentType);
            // Asks a proxy in front not to hold events back.
            response.setHeader("X-Accel-Buffering", "no");
            unflushed = true;
        }
        reply.body().subscribe(this);
    }

    private synchronized void refuse(Throwable failure) {
        log.debug("A stream could not be opened", failure);
        try {
            if (!closed) {
                problems.write(
                        response,
                        new ApiException(
                                ErrorCode.UNAVAILABLE,
                                "The source of this stream cannot be reached. Try again shortly."));
            }
        } catch (IOException e) {
            log.debug("The reader left before its error reply", e);
        }
        onComplete();
    }

    @Override
    public synchronized void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        if (closed) {
            subscription.cancel();
        }
        pump();
    }

    @Override
    public synchronized void onNext(List<ByteBuffer> buffers) {
        unwritten.addAll(buffers);
        askedForMore = false;
        pump();
    }

    @Override
    public synchronized void onComplete() {
        sourceEnded = true;
        pump();
    }

    private void pump() {
        try {
            while (!closed && reader.isReady()) {
                ByteBuffer next = unwritten.poll();
                if (next != null) {
                    reader.write(next);
                    movedAt = System.nanoTime();
                    unflushed = true;
                } else if (unflushed) {
                    unflushed = false;
                    reader.flush();
                } else if (sourceEnded) {
                    close();
                } else if (subscription != null && !askedForMore) {
                    askedForMore = true;
                    subscription.request(1);
                } else {
                    return;
                }
            }
        } catch (IOException readerLeft) {
            close();
        }
    }

    /** From either side. A reader that misses the closing event knows that the stream broke, and reconnects. */
    @Override
    public void onError(Throwable failure) {
        log.debug("A stream broke off", failure);
        close();
    }

    /** Every source sends heartbeats, so silence means that the reader has stopped reading or the source hangs. */
    synchronized boolean isOver() {
        return closed || System.nanoTime() - movedAt > LONGEST_SILENCE.toNanos();
    }

    synchronized void close() {
        if (!closed) {
            release();
            exchange.complete();
        }
    }

    private synchronized void release() {
        closed = true;
        if (subscription != null) {
            subscription.cancel();
        }
    }

    @Override
    public void onComplete(AsyncEvent event) {
        release();
    }

    @Override
    public void onError(AsyncEvent event) {
        close();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        close();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
