package dev.sluice.standalone.installation;

import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The five services. */
public enum Role {
    GATEWAY("api-gateway"),
    PROJECT("project-service"),
    SCHEDULER("scheduler-service"),
    EXECUTOR("executor-service"),
    LOG("log-service");

    private final String module;

    Role(String module) {
        this.module = module;
    }

    public String module() {
        return module;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasDatabase() {
        return this != EXECUTOR;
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
