package dev.sluice.scheduler;

import dev.sluice.platform.audit.AuditOutbox;
import dev.sluice.platform.launch.ServiceLauncher;
import dev.sluice.platform.launch.SluiceService;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.EnableScheduling;

@SluiceService(name = "scheduler-service", jpa = false)
@ConfigurationPropertiesScan
@EnableScheduling
@Import(AuditOutbox.class)
public class SchedulerApplication {
    public static void main(String[] args) {
        ServiceLauncher.run(SchedulerApplication.class, args);
    }
}
