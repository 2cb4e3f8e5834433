package dev.sluice.log.store;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The partitions of {@code chunk}, one for each day on which a log has begun. */
@Component
class Days {
    private final JdbcClient sql;
    private volatile LocalDate added = LocalDate.MIN;

    Days(JdbcClient sql) {
        this.sql = sql;
    }

    /** Its partition is there when this returns. */
    LocalDate today() {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        if (!today.equals(added)) {
            sql.sql("select add_chunk_day(?)").param(today).query().listOfRows();
            added = today;
        }
        return today;
    }

    /** The days on which only logs have begun that have not grown since that time. */
    List<LocalDate> quietSince(Instant time) {
        return sql.sql("""
                        select day from chunk_day where day < ? and not exists (
                            select from log
                            where day = chunk_day.day and (changed_at at time zone 'UTC')::date > day and changed_at >= ?)
                        order by day""")
                .params(LocalDate.ofInstant(time, ZoneOffset.UTC), time.atOffset(ZoneOffset.UTC))
                .query((row, number) -> row.getObject("day", LocalDate.class))
                .list();
    }

    /** Does nothing while the table is in lengthy use. */
    void drop(LocalDate day) {
        sql.sql("select drop_chunk_day(?)").param(day).query().listOfRows();
    }
}
