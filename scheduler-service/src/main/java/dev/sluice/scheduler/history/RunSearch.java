package dev.sluice.scheduler.history;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One filter as SQL, written so that an index gives the runs in the order in which they are listed. */
final class RunSearch {
    /**
     * Stretch by stretch, and for ended runs through the index {@code run_by_words}. The {@code offset 0} keeps the planner
     * to it.
     */
    private static final String BY_WORDS = """
            select found.*
            from generate_series(least((select max(id) from run), ?) / 8192, 0, -1) stretch, lateral (
                select * from (
                    select * from run
                    where ended_at is not null
                        and search_keys(id / 8192, flow || ' ' || label, project_id, submitted_by) collate "C"
                            @> (select search_keys(stretch, ?, ?::bigint, ?))
                    union all
                    select * from run where ended_at is null and id / 8192 = stretch
                    offset 0) run
                where %s order by id desc) found
            """;

    private static final int FEW = 2000;

    private record Id(long id) {}

    private record Count(long count) {}

    private final Rows rows;
    private final RunFilter filter;
    private final @Nullable Long project;
    private final @Nullable String text;
    private final StringBuilder conditions;
    private final List<@Nullable Object> parameters = new ArrayList<>();

    /** @param project the id of the one that the filter names */
    RunSearch(Rows rows, Reach reach, RunFilter filter, @Nullable Long project) {
        this.rows = rows;
        this.filter = filter;
        this.project = project;
        this.text = StringUtils.stripToNull(filter.text());
        this.conditions = new StringBuilder(reach.condition("project_id"));
        and("project_id = ?", project);
        and("flow = ?", filter.flow());
        and("schedule_id = ?", filter.schedule());
        and("backfill_id = ?", filter.backfill());
        and("submitted_by = ?", StringUtils.stripToNull(filter.submittedBy()));
        and("strpos(lower(flow || ' ' || label), lower(?)) > 0", text);
        and("submitted_at >= ?", time("from", filter.from()));
        and("submitted_at < ?", time("to", filter.to()));
        and("logical_date >= ?", time("dateFrom", filter.dateFrom()));
        and("logical_date <= ?", time("dateTo", filter.dateTo()));
        andOneOf("origin ->> 'kind'", filter.origin());
        andStatus(Objects.requireNonNullElse(filter.status(), List.of()));
        if (filter.unfinished() != null) {
            conditions.append(filter.unfinished() ? " and ended_at is null" : " and ended_at is not null");
        }
    }

    private void and(String condition, @Nullable Object parameter) {
        if (parameter != null) {
            conditions.append(" and ").append(condition);
            parameters.add(parameter);
        }
    }

    /** In the text, where the planner can match them with a partial index. */
    private void andOneOf(String column, @Nullable List<? extends Enum<?>> values) {
        if (values != null && !values.isEmpty()) {
            conditions.append(values.stream()
                    .map(value -> "'" + value + "'")
                    .collect(joining(", ", " and " + column + " in (", ")")));
        }
    }

    /** Saying whether they have ended lets the index of unfinished runs serve, or that of unsuccessful ones. */
    private void andStatus(List<Status> statuses) {
        andOneOf("status", statuses);
        List<Boolean> ended = statuses.stream()
                .filter(Objects::nonNull)
                .map(Status::isFinal)
                .distinct()
                .toList();
        if (ended.size() == 1) {
            conditions.append(ended.get(0) ? " and ended_at is not null" : " and ended_at is null");
        }
    }

    private static @Nullable OffsetDateTime time(String name, @Nullable Instant time) {
        if (time == null) {
            return null;
        }
        if (time.isBefore(Instant.parse("0001-01-01T00:00:00Z"))
                || time.isAfter(Instant.parse("9999-12-31T23:59:59Z"))) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'%s' must be in the years 1 to 9999.".formatted(name));
        }
        return time.atOffset(UTC);
    }

    long count() {
        String query = "select count(*) from (%s) runs".formatted(byNumber(Long.MAX_VALUE));
        return rows.find(Count.class, query, parameters.toArray()).orElseThrow().count();
    }

    /**
     * The newest first: by the time that a range is given for, or else by number.
     *
     * @param after the last run of the page before
     */
    List<RunRow> list(@Nullable Long after, long skip, int limit) {
        if (filter.dateFrom() != null || filter.dateTo() != null) {
            return listBy("logical_date", after, skip, limit);
        }
        if (filter.from() != null || filter.to() != null) {
            return listBy("submitted_at", after, skip, limit);
        }
        return page(byNumber(after == null ? Long.MAX_VALUE : after), skip, limit);
    }

    List<RunRow> listBy(String time, @Nullable Long after, long skip, int limit) {
        if (usesWords()) {
            narrowToFewMatches();
        }
        if (after != null) {
            and("(%1$s, id) < ((select %1$s from run where id = ?), %2$d)".formatted(time, after), after);
        }
        return page("select * from run where %s order by %s desc, id desc".formatted(conditions, time), skip, limit);
    }

    private String byNumber(long before) {
        and("id < ?", before);
        if (!usesWords()) {
            return "select * from run where %s order by id desc".formatted(conditions);
        }
        parameters.addAll(0, wordsBefore(before));
        return BY_WORDS.formatted(conditions);
    }

    /** A flow, a schedule or a backfill has few enough runs to read, and a very short text has no keys. */
    private boolean usesWords() {
        boolean isNarrow = filter.flow() != null || filter.schedule() != null || filter.backfill() != null;
        return text != null && !isNarrow && (text.length() > 2 || !StringUtils.isAsciiPrintable(text));
    }

    private List<@Nullable Object> wordsBefore(long run) {
        return Arrays.asList(run, text, project, StringUtils.stripToNull(filter.submittedBy()));
    }

    /** A common text is soon met along the index of a time, but a rare one is not. */
    private void narrowToFewMatches() {
        String query = "select id from (%s) runs limit %d".formatted(BY_WORDS.formatted("true"), FEW);
        List<Id> found = rows.list(Id.class, query, wordsBefore(Long.MAX_VALUE).toArray());
        if (found.size() < FEW) {
            and("id = any (?)", found.stream().map(Id::id).toArray(Long[]::new));
        }
    }

    private List<RunRow> page(String query, long skip, int limit) {
        parameters.addAll(List.of(skip, limit));
        return rows.list(RunRow.class, query + " offset ? limit ?", parameters.toArray());
    }
}
