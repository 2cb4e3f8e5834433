package dev.sluice.standalone.installation;

import dev.sluice.executor.ExecutorApplication;
import dev.sluice.gateway.GatewayApplication;
import dev.sluice.log.LogApplication;
import dev.sluice.project.ProjectApplication;
import dev.sluice.scheduler.SchedulerApplication;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The five services. */
public enum Role {
    GATEWAY(GatewayApplication.class),
    PROJECT(ProjectApplication.class),
    SCHEDULER(SchedulerApplication.class),
    EXECUTOR(ExecutorApplication.class),
    LOG(LogApplication.class);

    private final Class<?> application;

    Role(Class<?> application) {
        this.application = application;
    }

    public Class<?> application() {
        return application;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasDatabase() {
        return this != EXECUTOR;
    }

    public static List<Role> withDatabase() {
        return Stream.of(values()).filter(Role::hasDatabase).toList();
    }

    boolean storesSecrets() {
        return this != EXECUTOR && this != LOG;
    }

    public Instance first() {
        return new Instance(this, 1);
    }

    public Stream<Instance> instances(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(number -> new Instance(this, number));
    }
}
