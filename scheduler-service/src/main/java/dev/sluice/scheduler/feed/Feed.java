package dev.sluice.scheduler.feed;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sluice.contracts.event.RunEvent;
import dev.sluice.flow.engine.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Reads the stored events. Every event passes through here, so the rows are read as they are and not as JSON. */
@Component
public final class Feed {
    /** A reason is cut short, so that no event outgrows a broker's limits. */
    private static final String ENTRIES = """
            select position, run_id, number, at, node, attempt, event.status, left(event.reason, 2000) as reason,
                uuid, project_id, project, flow, label, logical_date
            from (select * from run_event where %s limit ?) event,
                lateral (select * from run where id = run_id limit 1) run
            order by position
            """;

    private static final String AT = ENTRIES.formatted("position = any (?)");
    /** The sum keeps the planner from walking through the events of all runs. */
    private static final String OF_RUN = ENTRIES.formatted("run_id = ? and position + 0 > ? order by journal_end");

    private final JdbcClient sql;
    private final ObjectWriter json;

    Feed(JdbcClient sql, JsonMapper mapper) {
        this.sql = sql;
        this.json = mapper.rebuild()
                .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
                .build()
                .writerFor(RunEvent.class);
    }

    /** The position of the latest event; 0 before the first. */
    public long end() {
        return sql.sql("select coalesce(max(position), 0) from run_event")
                .query(Long.class)
                .single();
    }

    /**
     * The position is in the text, so that no plan is kept from when the tables were small enough to scan. With no
     * upper bound, a planner that has no statistics yet would expect a third of the table.
     */
    public List<FeedEntry> after(long position, int most) {
        String query = ENTRIES.formatted(
                "position > " + position + " and position < " + Long.MAX_VALUE + " order by position");
        return sql.sql(query).param(most).query(this::entry).list();
    }

    public List<FeedEntry> ofRunAfter(long run, long position, int most) {
        return sql.sql(OF_RUN).params(run, position, most).query(this::entry).list();
    }

    public List<FeedEntry> at(List<Long> positions) {
        return sql.sql(AT)
                .params(positions.toArray(Long[]::new), positions.size())
                .query(this::entry)
                .list();
    }

    /** The position from which to repeat what came before this one: so many events at most, and none older. */
    public long rewind(long position, long most, Duration oldest) {
        return sql.sql("""
                        select coalesce(min(position) - 1, ?) from run_event
                        where position > ? and position <= ? and at > now() - ? * interval '1 second'
                        """)
                .params(position, position - most, position, oldest.toSeconds())
                .query(Long.class)
                .single();
    }

    private FeedEntry entry(ResultSet row, int index) throws SQLException {
        String job = StringUtils.defaultIfEmpty(row.getString("node"), null);
        var change = new RunEvent.RunChange(
                row.getString("project"),
                row.getString("flow"),
                row.getLong("run_id"),
                row.getString("label"),
                time(row, "logical_date"),
                row.getInt("number"),
                job,
                job == null ? null : row.getInt("attempt"),
                Status.valueOf(row.getString("status")),
                row.getString("reason"));
        var event = RunEvent.of(row.getObject("uuid", UUID.class), time(row, "at"), change);
        return new FeedEntry(
                row.getLong("position"), row.getLong("project_id"), change, json.writeValueAsString(event));
    }

    private static Instant time(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }
}
