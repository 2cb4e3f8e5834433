package dev.sluice.scheduler.history;

import static java.util.stream.Collectors.joining;

import dev.sluice.platform.access.Reach;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a filter's runs, each query written so that an index gives them in the order in which they are listed. An
 * {@code offset 0} keeps the planner to that index. Most indexes hold only ended runs, so the others are read beside them.
 */
final class RunSearch {
    private static final String BY_NUMBER = "id desc";
    private static final String BY_DATE = "logical_date desc, id desc";
    private static final int FEW_RUNS = 5000;

    /** From the newest stretch to the oldest, passing over those in which nothing was submitted between two times. */
    private static final String BY_STRETCH = """
            select found.*
            from generate_series(least((select max(id) from run), %d) / 8192, (select min(id) from run) / 8192, -1) stretch,
            lateral (
                select id from (
                    select * from run
                    where ended_at is not null and %s and (
                        select submitted_at from run where ended_at is not null and id / 8192 = stretch and submitted_at >= '%s'
                        order by submitted_at limit 1) < '%s'
                    offset 0) run
                where %s order by id desc) found
            """;

    private static final String WHOLE_STRETCH = "id between stretch * 8192 and stretch * 8192 + 8191";
    private static final String WITH_KEYS = """
            search_keys(id, project_id, flow, searched_text(flow, label), submitted_by, origin, schedule_id, backfill_id, status)
                @@ (select format(?, stretch)::tsquery)""";

    private record Id(long id) {}

    private record Count(long count) {}

    private record Query(String sql, List<Object> parameters) {}

    private final Rows rows;
    private final RunFilter filter;
    private final RunConditions conditions;

    /** @param project the id of the one that the filter names */
    RunSearch(Rows rows, Reach reach, RunFilter filter, @Nullable Long project) {
        this.rows = rows;
        this.filter = filter;
        this.conditions = new RunConditions(rows, reach, filter, project);
    }

    long count() {
        Query all = union(byNumber(Long.MAX_VALUE), "(%s)");
        String query = "select count(*) from (%s) runs".formatted(all.sql());
        return rows.find(Count.class, query, all.parameters().toArray())
                .orElseThrow()
                .count();
    }

    /**
     * The newest first: by logical date if a range of those is given, or else by number.
     *
     * @param after the last run of the page before
     */
    List<RunRow> list(@Nullable Long after, long skip, int limit) {
        if (filter.dateFrom() != null || filter.dateTo() != null) {
            return listByDate(after, skip, limit);
        }
        long before = Objects.requireNonNullElse(after, Long.MAX_VALUE);
        if (after != null) {
            conditions.and("id < " + after);
        }
        return page(byNumber(before), BY_NUMBER, skip, limit);
    }

    /** The oldest first. */
    List<Long> numbersOfUnfinished() {
        Query query = unfinished("id", "id");
        return rows.list(Id.class, query.sql(), query.parameters().toArray()).stream()
                .map(Id::id)
                .toList();
    }

    List<RunRow> listByDate(@Nullable Long after, long skip, int limit) {
        String dates =
                "logical_date between '%s' and '%s'".formatted(earliest(filter.dateFrom()), latest(filter.dateTo()));
        if (after != null) {
            dates +=
                    " and (logical_date, id) < ((select logical_date from run where id = %1$d), %1$d)".formatted(after);
            conditions.and(dates);
        }
        var parts = new ArrayList<>(List.of(unfinished("logical_date, id", BY_DATE)));
        if (!conditions.onlyUnfinished) {
            parts.addAll(endedByDate(dates));
        }
        return page(parts, BY_DATE, skip, limit);
    }

    private List<Query> byNumber(long before) {
        if (conditions.onlyUnfinished) {
            return List.of(unfinished("id", BY_NUMBER));
        }
        if (filter.from() == null && filter.to() == null && hasOwnIndex()) {
            return List.of(new Query(
                    "select id from run where %s order by id desc".formatted(conditions.sql), conditions.parameters));
        }
        String ended = byStretch(before, conditions.sql);
        return List.of(
                unfinished("id", BY_NUMBER),
                conditions.keys.count() == 0
                        ? new Query(ended, conditions.parameters)
                        : after(conditions.keys.template(), ended));
    }

    /** All runs have one, and so have those of a flow, a schedule or a backfill. */
    private boolean hasOwnIndex() {
        boolean ofProject = conditions.projects != null && conditions.projects.size() == 1;
        boolean ofOrigin = filter.schedule() != null || filter.backfill() != null;
        return conditions.keys.count() == (ofProject && filter.flow() != null ? 2 : ofOrigin ? 1 : 0);
    }

    /** Common keys are soon met along an index of dates, but rare ones are not. */
    private List<Query> endedByDate(String dates) {
        String query = "select logical_date, id from %s where ended_at is not null and %s order by " + BY_DATE;
        if (conditions.keys.count() == 0 || (filter.flow() != null && hasOwnIndex())) {
            return List.of(new Query(query.formatted("run", conditions.sql), conditions.parameters));
        }
        String matches = byStretch(Long.MAX_VALUE, "true") + " limit " + FEW_RUNS;
        List<Id> found = rows.list(Id.class, matches, conditions.keys.template());
        if (found.size() < FEW_RUNS) {
            String few = "(select * from run where id = any (?) offset 0) run";
            return List.of(
                    after(found.stream().map(Id::id).toArray(Long[]::new), query.formatted(few, conditions.sql)));
        }
        // The planner cannot see into coalesce. It would guess that few runs fit, and read all to sort them.
        String fitting = "%s and coalesce(%s, false)".formatted(dates, conditions.sql);
        return eachProject()
                .map(part -> new Query(query.formatted("run", part + " and " + fitting), conditions.parameters))
                .toList();
    }

    /** A condition for each project that the runs can be in, or one that always holds if those are many. */
    private Stream<String> eachProject() {
        if (filter.schedule() != null) {
            String lastRun = "select max(id) from run where schedule_id = " + filter.schedule();
            return Stream.of("project_id = (select project_id from run where id = (%s))".formatted(lastRun));
        }
        List<Long> projects = conditions.projects;
        return projects == null ? Stream.of("true") : projects.stream().map(id -> "project_id = " + id);
    }

    private String byStretch(long before, CharSequence condition) {
        String source = conditions.keys.count() == 0 ? WHOLE_STRETCH : WITH_KEYS;
        return BY_STRETCH.formatted(before, source, earliest(filter.from()), latest(filter.to()), condition);
    }

    private static String earliest(@Nullable Instant bound) {
        return Objects.toString(bound, "-infinity");
    }

    private static String latest(@Nullable Instant bound) {
        return Objects.toString(bound, "infinity");
    }

    private Query unfinished(String columns, String order) {
        String all = "select %s from run where ended_at is null and %s offset 0".formatted(columns, conditions.sql);
        return new Query("select %s from (%s) run order by %s".formatted(columns, all, order), conditions.parameters);
    }

    /** With one more parameter, ahead of those of the conditions. */
    private Query after(Object first, String sql) {
        return new Query(
                sql,
                Stream.concat(Stream.of(first), conditions.parameters.stream()).toList());
    }

    /** Only the page's own rows are read whole, so that those which are skipped can stay in the index. */
    private List<RunRow> page(List<Query> parts, String order, long skip, int limit) {
        long needed = Math.min(skip, Long.MAX_VALUE - limit) + limit;
        Query all = union(parts, "(%s limit " + needed + ")");
        String query = """
                select * from run where id = any (array(select id from (%1$s) runs order by %2$s offset %3$d limit %4$d))
                order by %2$s
                """.formatted(all.sql(), order, skip, limit);
        return rows.list(RunRow.class, query, all.parameters().toArray());
    }

    private static Query union(List<Query> parts, String form) {
        return new Query(
                parts.stream().map(part -> form.formatted(part.sql())).collect(joining(" union all ")),
                parts.stream().flatMap(part -> part.parameters().stream()).toList());
    }
}
