package dev.sluice.executor.task;

import dev.sluice.executor.home.Home;
import dev.sluice.jobs.account.OsUsers;
import dev.sluice.jobs.account.UserPolicy;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.jobs.runner.RunnerSettings;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.JobTypes;
import dev.sluice.platform.launch.SettingException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;

@Configuration(proxyBeanMethods = false)
class RunnerConfiguration {

    @Bean
    OsUsers osUsers(
            Home home,
            @Value("${sluice.jobs.user}") String jobUser,
            @Value("${sluice.jobs.trust-all-users}") boolean trustsAll,
            @Value("${sluice.jobs.proxy-users}") boolean proxies,
            @Value("${sluice.executor.shared-folder}") String sharedFolder) {
        var policy = new UserPolicy(jobUser.isBlank() ? null : jobUser.strip(), trustsAll, proxies);
        try {
            return new OsUsers(policy, Path.of(sharedFolder), home.executorId());
        } catch (JobException e) {
            throw new SettingException("The job user cannot be used.", String.valueOf(e.getMessage()));
        }
    }

    @Bean
    AttemptRunner attemptRunner(
            Home home,
            OsUsers users,
            @Value("${sluice.executor.config}") String config,
            @Value("${sluice.executor.plugins}") String plugins,
            @Value("${sluice.executor.kill-grace}") @DurationUnit(ChronoUnit.SECONDS) Duration killGrace,
            @Value("${sluice.limits.log-size}") DataSize logSize,
            @Value("${sluice.limits.output-size}") DataSize outputSize,
            @Value("${sluice.limits.value-size}") DataSize valueSize) {
        try {
            var settings = new RunnerSettings(
                    home.folder("attempts"),
                    Path.of(config),
                    killGrace,
                    logSize.toBytes(),
                    Math.toIntExact(outputSize.toBytes()),
                    Math.toIntExact(valueSize.toBytes()));
            return new AttemptRunner(settings, JobTypes.withPlugins(Path.of(plugins)), users);
        } catch (IOException | IllegalArgumentException e) {
            throw new SettingException("The executor cannot run jobs.", String.valueOf(e.getMessage()));
        }
    }
}
