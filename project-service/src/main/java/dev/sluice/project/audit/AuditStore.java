package dev.sluice.project.audit;

import static java.time.ZoneOffset.UTC;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.audit.AuditSink;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.retention.Batches;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.ToIntFunction;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Entries are added, and removed when they are old. Nothing changes one. */
@Component
class AuditStore implements AuditSink {

    private final JdbcClient sql;
    private final JsonMapper json;
    private final Duration retention;

    AuditStore(JdbcClient sql, JsonMapper json, @Value("${sluice.project.audit-retention}") Duration retention) {
        if (retention.toDays() < 1) {
            throw new SettingException(
                    "sluice.project.audit-retention is less than a day, which would empty the audit trail.",
                    "Give it with its unit, such as 400d.");
        }
        this.sql = sql;
        this.json = json;
        this.retention = retention;
    }

    @Override
    public void store(List<AuditEntry> entries) {
        sql.sql("""
                insert into audit_entry
                select * from json_to_recordset(?::json) as sent (
                    id uuid, at timestamptz, "user" text, action text, outcome text,
                    "projectId" bigint, project text, detail text)
                on conflict do nothing""").param(json.writeValueAsString(entries)).update();
    }

    /** Newest first. */
    Page<AuditEntry> page(AuditFilter filter, Reach reach, @Nullable String cursor, Paging paging) {
        var where = new Conditions(reach.condition("project_id"));
        where.add("actor = ?", filter.user());
        where.add("project_id in (select id from project where name_key = lower(?))", filter.project());
        where.add("lower(action) = lower(?)", filter.action());
        where.add(
                "outcome = ?",
                filter.outcome() == null ? null : filter.outcome().name());
        where.add("at >= ?", filter.from());
        where.add("at < ?", filter.to());
        where.add("strpos(lower(concat_ws(' ', actor, action, project, detail)), lower(?)) > 0", filter.text());
        if (StringUtils.isNotEmpty(cursor)) {
            addCursor(where, cursor);
        }
        List<AuditEntry> rows = sql.sql("select * from audit_entry where %s order by at desc, id desc limit %d"
                        .formatted(where.text, paging.rows()))
                .params(where.parameters)
                .query((row, index) -> entry(row))
                .list();
        return paging.page(rows, entry -> entry, entry -> entry.at() + "_" + entry.id());
    }

    @Scheduled(
            initialDelayString = "${sluice.project.purge-interval}",
            fixedDelayString = "${sluice.project.purge-interval}")
    void purge() {
        var cutoff = Instant.now().minus(retention).atOffset(UTC);
        ToIntFunction<String> update =
                statement -> sql.sql(statement).param(cutoff).update();
        Batches.delete("audit_entry", "at < ?", update);
        // A project's own log tells of the same changes.
        Batches.delete("project_event", "happened_at < ?", update);
    }

    private static void addCursor(Conditions where, String cursor) {
        try {
            where.add("(at, id) < (?, ?)", Instant.parse(StringUtils.substringBefore(cursor, '_')));
            where.parameters.add(UUID.fromString(StringUtils.substringAfter(cursor, '_')));
        } catch (DateTimeParseException | IllegalArgumentException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'cursor' must be the 'next' of an earlier page.");
        }
    }

    private static AuditEntry entry(ResultSet row) throws SQLException {
        return new AuditEntry(
                row.getObject("id", UUID.class),
                row.getTimestamp("at").toInstant(),
                row.getString("actor"),
                row.getString("action"),
                AuditEntry.Outcome.valueOf(row.getString("outcome")),
                row.getObject("project_id", Long.class),
                row.getString("project"),
                row.getString("detail"));
    }

    private static final class Conditions {

        /** Within what PostgreSQL can hold, and beyond any entry. */
        private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

        final StringJoiner text = new StringJoiner(" and ");
        final List<Object> parameters = new ArrayList<>();

        Conditions(String first) {
            text.add(first);
        }

        void add(String condition, @Nullable Object value) {
            if (value != null && ObjectUtils.isNotEmpty(value)) {
                text.add(condition);
                parameters.add(
                        value instanceof Instant time
                                ? ObjectUtils.median(Instant.EPOCH, time, LATEST)
                                        .atOffset(UTC)
                                : value);
            }
        }
    }
}
