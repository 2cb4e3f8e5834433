package dev.sluice.executor.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.execution.AttemptSecrets;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.flow.secret.Mentions;
import dev.sluice.flow.secret.Sort;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.NotFetchedException;
import dev.sluice.jobs.secret.Vault;
import dev.sluice.jobs.type.Connection;
import dev.sluice.platform.problem.ApiException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClientException;

/** Gets the secrets that attempts ask for, however long the project service is away, and knows which each run has used. */
@Component
public final class SecretFetcher implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(SecretFetcher.class);
    private static final int THREADS = 4;
    private static final long PAUSE_MILLIS = 500;
    private static final int TRIES_PER_WARNING = 120;

    private final ProjectCalls calls;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(THREADS, new CustomizableThreadFactory("secrets-"));

    /** They outlast a failed run, because its files are kept for a resume. */
    private final Cache<Long, Set<String>> usedByRun = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofDays(7))
            .executor(Runnable::run)
            .build();

    SecretFetcher(ProjectCalls calls) {
        this.calls = calls;
    }

    public JobSecrets forJobIn(Workspace workspace) {
        return JobSecrets.onDemand(Objects.requireNonNullElse(usedByRun.getIfPresent(workspace.run()), Set.of()));
    }

    /** The job may leave them in a file, so the run's later jobs mask them too. */
    public void noteUse(Workspace workspace, JobSecrets secrets) {
        Set<String> hidden = secrets.hidden();
        if (workspace.hasRun() && !hidden.isEmpty()) {
            usedByRun.asMap().merge(workspace.run(), hidden, (earlier, more) -> {
                var all = new HashSet<>(earlier);
                all.addAll(more);
                return all;
            });
        }
    }

    public void forgetRun(long run) {
        usedByRun.invalidate(run);
    }

    /**
     * Adds what was missing to the job's secrets. It fails with an {@link ApiException} if that cannot be decrypted.
     *
     * @param order gives the task's latest order, or null once it waits no longer
     */
    public CompletableFuture<Void> fetch(
            NotFetchedException missing, JobSecrets secrets, Supplier<Order.@Nullable Start> order) {
        var done = new CompletableFuture<Void>();
        threads.execute(new Runnable() {
            private int tries;

            @Override
            public void run() {
                try {
                    Order.Start latest = order.get();
                    if (latest == null || tryFetch(latest, missing, secrets, tries++)) {
                        done.complete(null);
                    } else {
                        var unused = threads.schedule(this, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
                    }
                } catch (RuntimeException e) {
                    done.completeExceptionally(e);
                }
            }
        });
        return done;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    /** False if another try may work. */
    private boolean tryFetch(Order.Start order, NotFetchedException missing, JobSecrets secrets, int tries) {
        AttemptSecrets.Request request = request(order, missing);
        try {
            secrets.add(request.secrets(), request.connections(), vault(calls.secrets(order.token(), request)));
            return true;
        } catch (ApiException | RestClientException e) {
            if (e instanceof ApiException refusal && refusal.code() == ErrorCode.CONFLICT) {
                throw e;
            }
            if (tries % TRIES_PER_WARNING == 0) {
                log.warn("The secrets of task {} could not be fetched, and it waits: {}", order.task(), e.toString());
            }
            return false;
        }
    }

    /** One call usually does for all of a job's secrets. */
    private static AttemptSecrets.Request request(Order.Start order, NotFetchedException missing) {
        if (missing.sort() == Sort.CONNECTION) {
            return new AttemptSecrets.Request(Set.of(), Set.of(missing.name()));
        }
        var names = new HashSet<>(Set.of(missing.name()));
        Mentions.in(order.job().layers(), Sort.SECRET).keys().stream()
                .map(key -> key.substring(Sort.SECRET.prefix().length()))
                .forEach(names::add);
        return new AttemptSecrets.Request(names, Set.of());
    }

    private static Vault vault(AttemptSecrets reply) {
        var connections = new HashMap<String, Connection>();
        reply.connections().forEach((name, open) -> {
            var settings = new HashMap<>(open.settings());
            settings.putAll(open.secrets());
            connections.put(
                    name,
                    new Connection(name, open.kind(), settings, open.secrets().keySet()));
        });
        return new Vault(reply.secrets(), connections);
    }
}
