package dev.sluice.gateway.revision;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/**
 * Counts the changes to users, logins and keys. While requests keep coming the count is read in the background, so none
 * waits for the database. A count that could not be confirmed lately is not used: an outage lets nobody stay in.
 */
@Component
public class Revision implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Revision.class);
    private static final long POLL_MILLIS = 700;
    private static final long TRUSTED_NANOS = Duration.ofMillis(1500).toNanos();
    private static final long QUIET_NANOS = Duration.ofMinutes(10).toNanos();

    private final JdbcClient sql;
    private final TransactionOperations transaction;
    private final Executor background;
    private final ScheduledExecutorService poller;
    private volatile long lastAsked = System.nanoTime() - QUIET_NANOS;
    private volatile Reading latest = new Reading(0, lastAsked);

    private record Reading(long number, long begunAt) {}

    Revision(
            JdbcClient sql,
            TransactionOperations transaction,
            @Qualifier("applicationTaskExecutor") Executor background) {
        this.sql = sql;
        this.transaction = transaction;
        this.background = background;
        this.poller = Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("revision-"));
        var unused = poller.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /**
     * Makes a change in one transaction, with no other change beside it on any gateway. It holds here on return. The
     * work must read from the database, not from a {@link #cache}.
     */
    public <T> T change(Supplier<T> work) {
        T result = transaction.execute(status -> {
            raise(sql);
            return work.get();
        });
        catchUp();
        return result;
    }

    /** The first statement of a change. */
    public static void raise(JdbcClient sql) {
        sql.sql("update revision set number = number + 1").update();
    }

    /**
     * Remembers what the loader finds until the next change. What it does not find is not remembered.
     *
     * @param reload how often an entry in use is loaded again, in the background
     */
    public <K, V> Function<K, Optional<V>> cache(Duration reload, Function<K, Optional<V>> loader) {
        record Key<K>(long revision, K key) {}
        LoadingCache<Key<K>, Optional<V>> entries = Caffeine.newBuilder()
                .maximumSize(100_000)
                .refreshAfterWrite(reload)
                .expireAfterWrite(reload.multipliedBy(5))
                .executor(background)
                .build(wanted -> loader.apply(wanted.key()));
        return key -> {
            var wanted = new Key<>(current(), key);
            Optional<V> found = entries.get(wanted);
            if (found.isEmpty()) {
                entries.invalidate(wanted);
            }
            return found;
        };
    }

    /** Learns at once of what other gateways have changed. */
    public void catchUp() {
        long begunAt = System.nanoTime();
        long number = sql.sql("select number from revision").query(Long.class).single();
        synchronized (this) {
            if (begunAt - latest.begunAt() > 0) {
                latest = new Reading(number, begunAt);
            }
        }
    }

    private long current() {
        long now = System.nanoTime();
        lastAsked = now;
        if (now - latest.begunAt() > TRUSTED_NANOS) {
            catchUp();
        }
        return latest.number();
    }

    private void poll() {
        try {
            if (System.nanoTime() - lastAsked < QUIET_NANOS) {
                catchUp();
            }
        } catch (RuntimeException e) {
            log.debug("The revision cannot be read, so requests will ask for themselves", e);
        }
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }
}
