package dev.sluice.scheduler.fleet;

import dev.sluice.flow.admission.Capacity;
import dev.sluice.flow.admission.Pool;
import dev.sluice.scheduler.rows.Rows;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The pools and the restrictions of queues, as administrators have set them. */
@Component
public final class StoredCapacity {
    /** A row of {@code pool}. */
    public record PoolRow(String name, int slots, boolean perExecutor, String description) {
        public void applyTo(Capacity capacity) {
            capacity.setPool(name, new Pool(slots, perExecutor));
        }
    }

    /** A row of {@code queue_restriction}. */
    public record Restriction(String name, Set<Long> projects) {
        public void applyTo(Capacity capacity) {
            capacity.restrict(name, projects);
        }
    }

    private final Rows rows;

    StoredCapacity(Rows rows) {
        this.rows = rows;
    }

    public void loadInto(Capacity capacity) {
        pools().forEach(pool -> pool.applyTo(capacity));
        restrictions().forEach(restriction -> restriction.applyTo(capacity));
    }

    public List<PoolRow> pools() {
        return rows.list(PoolRow.class, "select * from pool order by name");
    }

    public Optional<PoolRow> pool(String name) {
        return rows.find(PoolRow.class, "select * from pool where name = ?", name);
    }

    public List<Restriction> restrictions() {
        return rows.list(Restriction.class, "select * from queue_restriction");
    }
}
