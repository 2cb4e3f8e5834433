package dev.sluice.standalone.installation;

import dev.sluice.platform.client.Service;
import dev.sluice.standalone.outside.KafkaLogin;
import dev.sluice.standalone.outside.Outside;
import dev.sluice.standalone.outside.OutsideKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** All that an executor on another machine is given. Its one secret is the executors' Kafka login. */
public final class JoinFile {
    public static final String NAME = "executor-join.properties";

    /** A job has to be treated alike wherever it is placed. */
    private static final List<String> SHARED = List.of(
            "sluice.jobs.user",
            "sluice.jobs.trust-all-users",
            "sluice.jobs.proxy-users",
            "sluice.limits.log-size",
            "sluice.limits.output-size",
            "sluice.limits.value-size");

    private JoinFile() {}

    /**
     * Writes it anew, or removes it if no executor can join.
     *
     * @return what there is to tell of that
     */
    public static Optional<String> update(DataFolder folder, Wiring wiring) throws IOException {
        Path file = folder.root().resolve(NAME);
        Optional<OutsideKafka> kafka = wiring.whereabouts().named().kafka();
        Optional<KafkaLogin> login = kafka.flatMap(OutsideKafka::forExecutors);
        if (login.isEmpty()) {
            Files.deleteIfExists(file);
            return kafka.map(unused -> "Executors on other machines need a Kafka login of their own. Set %s."
                    .formatted(OutsideKafka.EXECUTOR_SETTING));
        }
        var settings = new TreeMap<>(login.get().portable().springProperties());
        var server = Outside.binder(wiring.settingsOf(Role.SCHEDULER.first()));
        SHARED.forEach(key -> server.bind(key, String.class).ifBound(value -> settings.put(key, value)));
        server.bind("sluice.scheduler.public-url", String.class)
                .ifBound(url -> settings.put(Service.PROJECT.setting(), url));
        new PropertiesFile(file).write(settings);
        return Optional.of("To add a machine, copy %s to it and run 'sluice executor %s' there.".formatted(file, NAME));
    }
}
