package dev.sluice.project.delivery;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.catalog.Receipt;
import dev.sluice.flow.project.Problem;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.project.content.Packing;
import dev.sluice.project.delivery.Outbox.Parcel;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.dao.DataAccessException;
import org.springframework.http.MediaType;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/**
 * Sends the scheduler what it is owed. Call it outside any transaction. A delivery may be repeated, or cross that
 * of another instance, because the scheduler keeps the highest revision.
 */
@Component
public class Delivery {
    private static final Logger log = LoggerFactory.getLogger(Delivery.class);

    /** Published when the scheduler has warnings about a new version, before that counts as delivered. */
    public record Warned(long projectId, int version, List<Problem> warnings) {}

    private final Outbox outbox;
    private final ApplicationEventPublisher events;
    private final RestClient scheduler;
    private final LoadingCache<Long, Semaphore> turns =
            Caffeine.newBuilder().weakValues().build(projectId -> new Semaphore(1, true));
    private final Set<Long> reportedAsLate = ConcurrentHashMap.newKeySet();
    private final AtomicLong waiting = new AtomicLong();

    Delivery(Outbox outbox, ServiceClients clients, ApplicationEventPublisher events, MeterRegistry meters) {
        this.events = events;
        this.outbox = outbox;
        this.scheduler = clients.to(Service.SCHEDULER).asService();
        meters.gauge("sluice.outbox.waiting", Tags.of("outbox", "projects"), waiting);
    }

    /** Returns once the next run is sure to see every stored change to the project. */
    public void confirm(long projectId) {
        if (!attempt(projectId)) {
            throw new ApiException(
                    ErrorCode.UNAVAILABLE,
                    "The change is stored, but the scheduler has not confirmed it, so runs may not see it yet."
                            + " It takes effect when the scheduler is back; there is no need to repeat it.",
                    Map.of("stored", true));
        }
    }

    /** Returns whether the scheduler is up to date with the project. If not, it will be tried again. */
    public boolean attempt(long projectId) {
        try {
            sendInTurn(projectId);
        } catch (ApiException | RestClientException | DataAccessException e) {
            if (reportedAsLate.add(projectId)) {
                log.warn("A change to project {} waits for the scheduler: {}", projectId, e.getMessage());
            }
            return false;
        }
        if (reportedAsLate.remove(projectId)) {
            log.info("The scheduler has caught up with project {}", projectId);
        }
        return true;
    }

    @Scheduled(fixedDelayString = "${sluice.project.redelivery-interval}")
    void redeliver() {
        List<Long> owed = outbox.undeliveredProjects();
        waiting.set(owed.size());
        owed.forEach(this::attempt);
    }

    /** Whoever has waited usually finds nothing left to send, so a large plan travels once. */
    private void sendInTurn(long projectId) {
        Semaphore turn = turns.get(projectId);
        try {
            if (!turn.tryAcquire(1, TimeUnit.MINUTES)) {
                throw new ApiException(ErrorCode.UNAVAILABLE, "The scheduler has not answered an earlier delivery.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiException(ErrorCode.UNAVAILABLE, "The project service is stopping.");
        }
        try {
            outbox.parcelsFor(projectId).forEach(this::send);
        } finally {
            turn.release();
        }
    }

    private void send(Parcel parcel) {
        long id = parcel.state().id();
        byte[] plan = parcel.packedPlan();
        if (plan != null) {
            scheduler
                    .put()
                    .uri("/internal/v1/projects/{id}/plans/{version}", id, parcel.version())
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(out -> Packing.copyJson(plan, out))
                    .retrieve()
                    .toBodilessEntity();
        }
        Receipt receipt = scheduler
                .put()
                .uri("/internal/v1/projects/{id}", id)
                .contentType(MediaType.APPLICATION_JSON)
                .body(parcel.state())
                .retrieve()
                .requiredBody(Receipt.class);
        if (plan != null && !receipt.warnings().isEmpty()) {
            events.publishEvent(new Warned(id, parcel.version(), receipt.warnings()));
        }
        outbox.markDelivered(parcel);
    }
}
