package dev.sluice.scheduler.history;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.history.SearchKeys.Kind;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A filter as a condition on {@code run}, and as the keys that its runs must have. */
final class RunConditions {
    private static final int FEW_PROJECTS = 30;

    private record Lower(String lower) {}

    final StringBuilder sql = new StringBuilder("true");
    final List<Object> parameters = new ArrayList<>();
    final SearchKeys keys = new SearchKeys();

    /** Those that the runs can be in, or null if they are many. */
    final @Nullable List<Long> projects;

    final boolean onlyUnfinished;

    /** @param project the id of the one that the filter names */
    RunConditions(Rows rows, Reach reach, RunFilter filter, @Nullable Long project) {
        Reach narrowed = project == null ? reach : new Reach(reach.includes(project) ? List.of(project) : List.of());
        List<Long> ids = narrowed.ids();
        projects = ids == null || ids.size() > FEW_PROJECTS ? null : ids;
        if (projects == null) {
            and(narrowed.condition("project_id"));
        } else if (projects.isEmpty()) {
            and("false");
        } else {
            andOneOf("project_id", Kind.PROJECT, projects);
        }
        andEqual("flow", Kind.FLOW, filter.flow());
        andEqual("schedule_id", Kind.SCHEDULE, filter.schedule());
        andEqual("backfill_id", Kind.BACKFILL, filter.backfill());
        andEqual("submitted_by", Kind.SUBMITTER, StringUtils.stripToNull(filter.submittedBy()));
        andText(rows, StringUtils.stripToNull(filter.text()));
        andTime("submitted_at >=", "from", filter.from());
        andTime("submitted_at <", "to", filter.to());
        andTime("logical_date >=", "dateFrom", filter.dateFrom());
        andTime("logical_date <=", "dateTo", filter.dateTo());
        andOneOf("origin ->> 'kind'", Kind.ORIGIN, filter.origin());
        List<Status> statuses = Objects.requireNonNullElse(filter.status(), List.of());
        andOneOf("status", Kind.STATUS, statuses);
        if (filter.unfinished() != null) {
            and(filter.unfinished() ? "ended_at is null" : "ended_at is not null");
        }
        onlyUnfinished = Boolean.TRUE.equals(filter.unfinished())
                || (!statuses.isEmpty()
                        && statuses.stream().filter(Objects::nonNull).noneMatch(Status::isFinal));
    }

    void and(String condition) {
        sql.append(" and ").append(condition);
    }

    private void andEqual(String column, Kind kind, @Nullable Object value) {
        if (value != null) {
            and(column + " = ?");
            parameters.add(value);
            keys.needOneOf(kind, List.of(value));
        }
    }

    /** @param values numbers or constants, which can stand in the text */
    private void andOneOf(String column, Kind kind, @Nullable List<?> values) {
        if (values != null && !values.isEmpty()) {
            and(values.stream().map(value -> "'" + value + "'").collect(joining(", ", column + " in (", ")")));
            keys.needOneOf(kind, values);
        }
    }

    private void andText(Rows rows, @Nullable String text) {
        if (text != null) {
            String lower = rows.find(Lower.class, "select lower(?)", text)
                    .orElseThrow()
                    .lower();
            and("strpos(searched_text(flow, label), ?) > 0");
            parameters.add(lower);
            keys.needText(lower);
        }
    }

    private void andTime(String comparison, String name, @Nullable Instant time) {
        if (time == null) {
            return;
        }
        if (time.isBefore(Instant.parse("0001-01-01T00:00:00Z"))
                || time.isAfter(Instant.parse("9999-12-31T23:59:59Z"))) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'%s' must be in the years 1 to 9999.".formatted(name));
        }
        and(comparison + " '" + time + "'");
    }
}
