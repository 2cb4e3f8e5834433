package dev.sluice.log.store;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.retention.Ages;
import dev.sluice.platform.retention.Batches;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Deletes the logs that have not grown for too long, nearly all by dropping their day's partition. Several instances may
 * do so at once.
 */
@Component
public class Retention {
    private static final String OF_LOGS = "sluice.limits.log-age";
    private static final int BATCH = 200;

    /** How long an old log may wait for the rest of its day, and for jobs that ran through the night. */
    private static final Duration GRACE = Duration.ofDays(2);

    private final JdbcClient sql;
    private final Days days;
    private final Duration age;
    private final String setting;

    Retention(JdbcClient sql, Days days, Environment settings) {
        this.sql = sql;
        this.days = days;
        // Nobody can read a log whose run is gone.
        Duration ofLogs = Ages.parse(OF_LOGS, settings.getRequiredProperty(OF_LOGS));
        this.age = ObjectUtils.min(ofLogs, Ages.ofRuns(settings));
        this.setting = age.equals(ofLogs) ? OF_LOGS : Ages.OF_RUNS;
    }

    /** Whether the log of an attempt that ended then is due to be deleted. */
    public boolean isPast(Instant end) {
        return end.isBefore(cutoff());
    }

    public ApiException refusal() {
        return new ApiException(
                ErrorCode.LOG_EXPIRED,
                "This log has been deleted. Logs are kept for %s (%s)."
                        .formatted(DurationFormatUtils.formatDurationWords(age.toMillis(), true, true), setting));
    }

    @Scheduled(initialDelay = 1, fixedDelay = 10, timeUnit = TimeUnit.MINUTES)
    public void deleteOldLogs() {
        Instant cutoff = cutoff();
        days.quietSince(cutoff).forEach(day -> dropWhole(day, cutoff));
        Instant overdue = cutoff.minus(ObjectUtils.min(GRACE, age));
        Batches.repeat(() -> deleteRowByRow(expireOldest(overdue)));
    }

    /** The logs go first, so that none is read or extended without its chunks. One may have grown meanwhile. */
    private void dropWhole(LocalDate day, Instant cutoff) {
        Batches.delete(
                "log",
                "day = ? and changed_at >= ? and changed_at < ? order by changed_at",
                statement -> sql.sql(statement)
                        .params(day, day.atStartOfDay().atOffset(ZoneOffset.UTC), cutoff.atOffset(ZoneOffset.UTC))
                        .update());
        if (days.quietSince(cutoff).contains(day)) {
            days.drop(day);
        }
    }

    /** For the logs of a day that a long-running job keeps. */
    private int deleteRowByRow(long[] tasks) {
        Batches.repeat(() -> deleteSomeChunks(tasks));
        return sql.sql(
                        "delete from log where task = any(?) and expired and not exists (select from chunk where task = log.task)")
                .param(tasks)
                .update();
    }

    /** From here on nobody reads or extends these logs. Those that a crash left half deleted come up again. */
    private long[] expireOldest(Instant before) {
        return sql
                .sql("""
                        update log set expired = true
                        where task = any(array(
                            select task from log where changed_at < ? order by changed_at limit ? for update skip locked))
                        returning task""")
                .params(before.atOffset(ZoneOffset.UTC), BATCH)
                .query((row, number) -> row.getLong("task"))
                .list()
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    private int deleteSomeChunks(long[] tasks) {
        return sql.sql("""
                        delete from chunk where task = any(:tasks) and (day, task, start) in (
                            select day, task, start from chunk where task = any(:tasks) limit :most)""").param("tasks", tasks).param("most", BATCH).update();
    }

    private Instant cutoff() {
        return Instant.now().minus(age);
    }
}
