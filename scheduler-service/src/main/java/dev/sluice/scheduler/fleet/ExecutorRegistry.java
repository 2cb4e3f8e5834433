package dev.sluice.scheduler.fleet;

import dev.sluice.contracts.execution.Report;
import dev.sluice.scheduler.rows.Rows;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gives each executor a number for good. */
@Component
public final class ExecutorRegistry {
    private final Rows rows;

    ExecutorRegistry(Rows rows) {
        this.rows = rows;
    }

    List<Executor.Registration> all() {
        return rows.list(Executor.Registration.class, "select * from executor order by id");
    }

    Executor.Registration register(Report.Heartbeat heartbeat) {
        return rows.find(
                        Executor.Registration.class,
                        """
                        insert into executor (name, host, port, slots, advert) values (?, ?, ?, ?, ?::json)
                        on conflict (name) do update
                        set (host, port, slots, advert) = (excluded.host, excluded.port, excluded.slots, excluded.advert)
                        returning *
                        """,
                        heartbeat.executor(),
                        heartbeat.host(),
                        heartbeat.port(),
                        heartbeat.slots(),
                        rows.toJson(heartbeat.advert()))
                .orElseThrow();
    }
}
