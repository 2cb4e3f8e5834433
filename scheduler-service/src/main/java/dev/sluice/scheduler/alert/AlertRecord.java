package dev.sluice.scheduler.alert;

import static java.util.Objects.requireNonNull;

import dev.sluice.contracts.alert.About;
import dev.sluice.contracts.alert.AlertView;
import dev.sluice.contracts.alert.Receipt;
import dev.sluice.contracts.api.Page;
import dev.sluice.flow.plan.AlertKind;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.paging.Paging;
import dev.sluice.scheduler.alert.send.Message;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The alerts that were raised, and their receipts. */
@Component
final class AlertRecord {
    static final Write ALERTS = new Write("""
            insert into alert (id, project_id, run_id, message, raised_at)
            select id, project_id, run_id, message, (message ->> 'raised_at')::timestamptz
            from lead, json_populate_recordset(null::alert, ?::json)
            """);
    static final Write RECEIPTS = Write.insertInto("alert_receipt", "");

    record Row(UUID id, long projectId, @Nullable Long runId, Message message) {
        static Row of(long project, Message message) {
            About.Run run = requireNonNull(message.about()).run();
            return new Row(message.id(), project, run == null ? null : run.id(), message);
        }
    }

    private record Listed(long number, Message message, List<Receipt> receipts) {
        AlertView view() {
            return new AlertView(
                    message.id(),
                    AlertKind.valueOf(message.kind()),
                    message.raisedAt(),
                    message.subject(),
                    message.reason(),
                    requireNonNull(message.about()),
                    receipts);
        }
    }

    private final Rows rows;

    AlertRecord(Rows rows) {
        this.rows = rows;
    }

    /** Newest first. */
    Page<AlertView> page(Reach reach, @Nullable Long project, @Nullable Long run, long before, Paging paging) {
        var query = new StringBuilder("""
                select number, message,
                    (select json_agg(receipt order by position) from alert_receipt receipt where alert_id = id) receipts
                from alert where number < ?""");
        var parameters = new ArrayList<Object>(List.of(before));
        query.append(" and ").append(reach.condition("project_id"));
        if (project != null) {
            query.append(" and project_id = ?");
            parameters.add(project);
        }
        if (run != null) {
            query.append(" and run_id = ?");
            parameters.add(run);
        }
        query.append(" order by number desc limit ").append(paging.rows());
        return paging.page(
                rows.list(Listed.class, query.toString(), parameters.toArray()), Listed::view, Listed::number);
    }

    Message message(UUID alert) {
        return rows.find(Row.class, "select * from alert where id = ?", alert)
                .orElseThrow()
                .message();
    }

    /** Those whom a delivery has yet to reach. */
    List<ReceiptRow> pending(UUID delivery) {
        return rows.list(
                ReceiptRow.class,
                "select * from alert_receipt where delivery = ? and state in ('QUEUED', 'RETRYING') order by position",
                delivery);
    }

    void update(List<ReceiptRow> receipts) {
        rows.update("""
                update alert_receipt stored
                set (state, tries, error, at) = (tried.state, tried.tries, tried.error, tried.at)
                from json_populate_recordset(null::alert_receipt, ?::json) tried
                where (stored.alert_id, stored.position) = (tried.alert_id, tried.position)
                """, rows.toJson(receipts));
    }
}
