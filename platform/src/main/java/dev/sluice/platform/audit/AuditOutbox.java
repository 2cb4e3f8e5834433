package dev.sluice.platform.audit;

import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import jakarta.annotation.PreDestroy;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps entries in the service's own database until the project service has them. A service that imports this adds
 * {@code db/audit-outbox} to its migrations.
 */
public final class AuditOutbox implements AuditSink {

    private record Batch(long number, String entries, long newest) {}

    private final DataSource database;
    private final JsonMapper json;
    private final RestClient projects;
    private final AtomicLong waiting = new AtomicLong();
    private final Chore relay = new Chore("Audit entries wait for the project service", this::relayAll);

    AuditOutbox(DataSource database, JsonMapper json, ServiceClients clients, MeterRegistry meters) {
        this.database = database;
        this.json = json;
        this.projects = clients.to(Service.PROJECT).asService();
        meters.gauge("sluice.outbox.waiting", Tags.of("outbox", "audit"), waiting);
    }

    @Override
    public void store(List<AuditEntry> entries) throws SQLException {
        update("insert into audit_outbox (batch) values (?)", json.writeValueAsString(entries));
        relay.request();
    }

    @EventListener(ApplicationReadyEvent.class)
    void relayLeftovers() {
        relay.request();
    }

    @PreDestroy
    void stop() throws InterruptedException {
        relay.stop(Duration.ZERO);
    }

    private void relayAll() throws SQLException {
        for (Optional<Batch> next = oldest(); next.isPresent(); next = oldest()) {
            waiting.set(next.get().newest() - next.get().number() + 1);
            projects.post()
                    .uri(PATH)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(next.get().entries().getBytes(StandardCharsets.UTF_8))
                    .retrieve()
                    .toBodilessEntity();
            update("delete from audit_outbox where number = ?", next.get().number());
        }
        waiting.set(0);
    }

    private Optional<Batch> oldest() throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement query = connection.prepareStatement(
                        "select number, batch, (select max(number) from audit_outbox) from audit_outbox order by number limit 1");
                ResultSet row = query.executeQuery()) {
            return row.next()
                    ? Optional.of(new Batch(row.getLong(1), row.getString(2), row.getLong(3)))
                    : Optional.empty();
        }
    }

    private void update(String sql, Object parameter) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, parameter);
            statement.executeUpdate();
        }
    }
}
