package dev.sluice.scheduler.loop;

import dev.sluice.flow.engine.RunSettings;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param url at which other schedulers reach this one; by default its own address and port
 * @param publicUrl at which people reach Sluice, for links that jobs are given
 * @param zone in which jobs are told the time; by default the machine's
 * @param executorTimeout the silence after which an executor's attempts fail as lost
 * @param parametersWin whether a run's parameters beat a job's own keys
 * @param mostJobs in one run
 */
@ConfigurationProperties("sluice.scheduler")
public record SchedulerSettings(
        @Nullable String url,
        @Nullable URI publicUrl,
        @Nullable ZoneId zone,
        @DefaultValue("60s") Duration executorTimeout,
        boolean parametersWin,
        int mostJobs) {

    public RunSettings.Server server() {
        return new RunSettings.Server(
                Objects.requireNonNullElseGet(zone, ZoneId::systemDefault), publicUrl, parametersWin, mostJobs);
    }
}
