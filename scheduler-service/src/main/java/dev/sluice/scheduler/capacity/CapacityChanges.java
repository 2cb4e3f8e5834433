package dev.sluice.scheduler.capacity;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.admission.Capacity;
import dev.sluice.flow.admission.CapacityNames;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.fleet.StoredCapacity;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.loop.Write;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Each change is stored in the same statement as the placements that follow from it. Changes take turns, because one
 * batch cannot both save and delete a row.
 */
@Component
final class CapacityChanges {
    private static final Write SAVE_POOL = Write.upsertInto("pool", "name", "slots, per_executor, description");
    private static final Write DELETE_POOL = Write.deleteFrom("pool", "name");
    private static final Write RESTRICT = Write.upsertInto("queue_restriction", "name", "projects");
    private static final Write LIFT = Write.deleteFrom("queue_restriction", "name");
    private static final Write DRAIN = new Write("""
            update executor set draining = wanted.draining
            from lead, json_populate_recordset(null::executor, ?::json) wanted where executor.id = wanted.id""");

    private final RunLoop loop;

    CapacityChanges(RunLoop loop) {
        this.loop = loop;
    }

    /** @param kind "pool" or "queue" */
    static String nameOf(String kind, String typed) {
        if (!CapacityNames.isValid(typed)) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "A %s's name has %s.".formatted(kind, CapacityNames.RULE));
        }
        return CapacityNames.canonical(typed);
    }

    void save(StoredCapacity.PoolRow pool) {
        change(SAVE_POOL, pool, pool::applyTo);
    }

    void deletePool(String name) {
        change(DELETE_POOL, Map.of("name", name), capacity -> capacity.setPool(name, null));
    }

    void save(StoredCapacity.Restriction restriction) {
        change(RESTRICT, restriction, restriction::applyTo);
    }

    void liftRestriction(String queue) {
        change(LIFT, Map.of("name", queue), capacity -> capacity.restrict(queue, null));
    }

    void setDraining(long executor, boolean draining) {
        change(
                DRAIN,
                Map.of("id", executor, "draining", draining),
                capacity -> capacity.setDraining(executor, draining));
    }

    private synchronized void change(Write write, Object row, Consumer<Capacity> change) {
        loop.call((term, now) -> {
            change.accept(term.capacity());
            term.write(write, row, row);
            return () -> row;
        });
    }
}
