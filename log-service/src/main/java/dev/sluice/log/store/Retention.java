package dev.sluice.log.store;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.retention.Ages;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Deletes the logs that have not grown for too long, in small transactions. Several instances may do so at once. */
@Component
public class Retention {
    private static final String OF_LOGS = "sluice.limits.log-age";
    private static final int BATCH = 200;

    private final JdbcClient sql;
    private final Duration age;
    private final String setting;

    Retention(JdbcClient sql, Environment settings) {
        this.sql = sql;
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
        for (long[] tasks = expireOldest(); tasks.length > 0; tasks = expireOldest()) {
            int deleted;
            do {
                deleted = deleteSomeChunks(tasks);
            } while (deleted > 0);
            sql.sql(
                            "delete from log where task = any(?) and expired and not exists (select from chunk where task = log.task)")
                    .param(tasks)
                    .update();
        }
    }

    /** From here on nobody reads or extends these logs. Those that a crash left half deleted come up again. */
    private long[] expireOldest() {
        return sql
                .sql("""
                        update log set expired = true
                        where task = any(array(
                            select task from log where changed_at < ? order by changed_at limit ? for update skip locked))
                        returning task""")
                .params(cutoff().atOffset(ZoneOffset.UTC), BATCH)
                .query((row, number) -> row.getLong("task"))
                .list()
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    private int deleteSomeChunks(long[] tasks) {
        return sql.sql("delete from chunk where ctid = any(array(select ctid from chunk where task = any(?) limit ?))")
                .params(tasks, BATCH)
                .update();
    }

    private Instant cutoff() {
        return Instant.now().minus(age);
    }
}
