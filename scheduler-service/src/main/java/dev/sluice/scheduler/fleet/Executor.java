package dev.sluice.scheduler.fleet;

import dev.sluice.contracts.execution.Advert;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the leader knows of one executor. */
final class Executor {
    /** A row of {@code executor}. */
    record Registration(long id, String name, String host, int port, int slots, Advert advert, boolean draining) {
        Registration {
            advert = Objects.requireNonNullElse(advert, Advert.PLAIN);
        }

        boolean matches(Report.Heartbeat heartbeat) {
            return host.equals(heartbeat.host())
                    && port == heartbeat.port()
                    && slots == heartbeat.slots()
                    && advert.equals(heartbeat.advert());
        }
    }

    /**
     * A task that has not ended.
     *
     * @param startBy as in its {@link Order.Start}, and on the executor's clock like {@code sentAt}
     */
    record Task(String boot, Instant startBy, Instant sentAt) {}

    final Map<Long, Task> tasks = new HashMap<>();
    Registration registration;

    /** Its last heartbeat, for as long as that is recent. */
    Report.@Nullable Heartbeat latest;

    Instant heardAt = Instant.EPOCH;

    /** How many of the leader's echoes have come back since it was last heard. */
    long silence;

    /** When it was last given a new task. */
    Instant placedAt = Instant.EPOCH;

    Executor(Registration registration) {
        this.registration = registration;
    }

    long id() {
        return registration.id();
    }

    ExecutorStatus status() {
        return new ExecutorStatus(
                id(),
                registration.host(),
                registration.port(),
                registration.slots(),
                registration.advert(),
                latest != null,
                latest != null && latest.shortOfDisk());
    }
}
