package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.schedule.ScheduleView.Source;
import dev.sluice.contracts.schedule.ScheduleView.Status;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.loop.Culprit;
import dev.sluice.scheduler.loop.SetAside;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads the stored schedules. */
@Component
final class ScheduleStore {
    record Filter(
            @Nullable String project,
            @Nullable Long projectId,
            @Nullable String flow,
            @Nullable String name,
            @Nullable Source source,
            @Nullable Status status) {}

    /** Stands for all of an owner's schedules in a project that are barred, or all that are not. */
    record Holding(long projectId, String owner, boolean barred) {}

    private record Owner(String name) {}

    private record Value(long value) {}

    private record Wake(Instant wakeAt) {}

    private final Rows rows;
    private final SetAside setAside;

    ScheduleStore(Rows rows, SetAside setAside) {
        this.setAside = setAside;
        this.rows = rows;
    }

    static ApiException notFound(long id) {
        return new ApiException(ErrorCode.SCHEDULE_NOT_FOUND, "There is no schedule %d.".formatted(id));
    }

    ScheduleRow get(long id) {
        return withIds(List.of(id)).stream().findFirst().orElseThrow(() -> notFound(id));
    }

    List<ScheduleRow> withIds(Collection<Long> ids) {
        return where("id = any (?)", (Object) ids.toArray(Long[]::new));
    }

    List<ScheduleRow> ofProject(long project) {
        return where("project_id = ?", project);
    }

    List<ScheduleRow> ofFlow(long project, String flow) {
        return where("project_id = ? and flow = ? order by id", project, flow);
    }

    List<ScheduleRow> named(long project, String flow, String name) {
        return where("project_id = ? and flow = ? and name = ?", project, flow, name);
    }

    List<ScheduleRow> unended() {
        return where("status <> 'ENDED'");
    }

    List<ScheduleRow> keepingTo(String calendar) {
        return where("calendar = ?", calendar);
    }

    List<ScheduleRow> troubled(long project, int limit) {
        return where("project_id = ? and status in ('SUSPENDED', 'BROKEN') order by id limit ?", project, limit);
    }

    List<ScheduleRow> troubled(Reach reach, int limit) {
        return where(
                reach.condition("project_id") + " and status in ('SUSPENDED', 'BROKEN') order by id limit ?", limit);
    }

    List<ScheduleRow> dueNext(Reach reach, int limit) {
        return where(
                reach.condition("project_id")
                        + " and status = 'ACTIVE' and wake_at is not null order by wake_at, id limit ?",
                limit);
    }

    /** Those that have waited longest first. */
    List<ScheduleRow> awake(Instant now, int limit) {
        return where("wake_at <= ? order by wake_at, id limit ?", now.atOffset(ZoneOffset.UTC), limit);
    }

    Optional<Instant> firstWakeAfter(Instant time) {
        String query = "select wake_at from schedule where wake_at > ? order by wake_at limit 1";
        return rows.find(Wake.class, query, time.atOffset(ZoneOffset.UTC)).map(Wake::wakeAt);
    }

    /** Those that are broken, or whose catch-up waits for runs to end. */
    List<Long> stalled() {
        String query = "select id as value from schedule where wake_at is null and status in ('ACTIVE', 'BROKEN')";
        return rows.list(Value.class, query).stream().map(Value::value).toList();
    }

    List<String> owners() {
        String query = """
                select distinct definition ->> 'owner' as name from schedule
                where status <> 'ENDED' and definition ->> 'owner' is not null
                """;
        return rows.list(Owner.class, query).stream().map(Owner::name).toList();
    }

    List<Holding> holdings(Collection<String> owners) {
        return holdings("definition ->> 'owner' = any (?)", owners.toArray(String[]::new));
    }

    List<Holding> holdingsIn(long project) {
        return holdings("project_id = ?", project);
    }

    private List<Holding> holdings(String condition, Object parameter) {
        return rows.list(Holding.class, """
                select distinct project_id, definition ->> 'owner' as owner, barred_at is not null as barred
                from schedule where %s and status <> 'ENDED'
                """.formatted(condition), parameter);
    }

    long newId() {
        return number("select nextval('schedule_id') as value");
    }

    long unfinishedRuns(ScheduleRow schedule) {
        return number("""
                select count(*) as value from run
                where project_id = ? and flow = ? and ended_at is null and schedule_id = ? and backfill_id is null
                """, schedule.projectId(), schedule.flow(), schedule.id());
    }

    List<ScheduleRow> list(Reach reach, Filter filter, long after, int limit) {
        var conditions = new LinkedHashMap<String, @Nullable Object>();
        conditions.put(
                "project_id in (select id from project where lower(name) = lower(?) and not deleted)",
                filter.project());
        conditions.put("project_id = ?", filter.projectId());
        conditions.put("flow = ?", filter.flow());
        conditions.put("name = ?", filter.name());
        conditions.put(
                "definition ->> 'source' = ?",
                filter.source() == null ? null : filter.source().name());
        conditions.put(
                "status = ?", filter.status() == null ? null : filter.status().name());
        conditions.put("id > ? order by id", after);
        conditions.values().removeIf(value -> value == null);
        var parameters = new ArrayList<>(conditions.values());
        parameters.add(limit);
        return where(
                reach.condition("project_id") + " and " + String.join(" and ", conditions.keySet()) + " limit ?",
                parameters.toArray());
    }

    private List<ScheduleRow> where(String condition, Object... parameters) {
        return rows.listReadable(
                ScheduleRow.class, this::setAside, "select * from schedule where " + condition, parameters);
    }

    /** Each new leader tries it again, as it does every broken one. */
    private void setAside(JsonNode unreadable, RuntimeException cause) {
        long id = unreadable.path("id").asLong();
        String breaking =
                "update schedule set status = 'BROKEN', broken = ?, wake_at = null where id = ? and status <> 'BROKEN'";
        if (rows.update(breaking, SetAside.reasonFor(cause), id) > 0) {
            setAside.note(Culprit.Kind.SCHEDULE, ScheduleRow.culprit(id), cause);
        }
    }

    private long number(String query, Object... parameters) {
        return rows.find(Value.class, query, parameters).orElseThrow().value();
    }
}
