package dev.sluice.standalone.outside;

import dev.sluice.embedded.StartupException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The {@code sluice.kafka} settings: those of Kafka's own clients, and under {@code executor} what differs for executors. */
public final class OutsideKafka {
    static final String PREFIX = "sluice.kafka";
    static final String SERVERS = "bootstrap.servers";
    public static final String SETTING = PREFIX + "." + SERVERS;
    public static final String EXECUTOR_SETTING = PREFIX + ".executor.sasl.jaas.config";

    private static final String EXECUTOR = "executor.";

    private final Map<String, String> shared = new TreeMap<>();
    private final Map<String, String> ofExecutors = new TreeMap<>();

    OutsideKafka(Map<String, String> settings) {
        settings.forEach((key, value) -> {
            if (key.startsWith(EXECUTOR)) {
                ofExecutors.put(key.substring(EXECUTOR.length()), value);
            } else {
                shared.put(key, value);
            }
        });
        if (shared.getOrDefault(SERVERS, "").isBlank()) {
            throw new StartupException("There are %s settings, but no %s. Set it to HOST:PORT, or remove them."
                    .formatted(PREFIX, SETTING));
        }
        // Kafka's own default has neither encryption nor a login.
        shared.putIfAbsent(KafkaLogin.PROTOCOL, shared.containsKey("sasl.jaas.config") ? "SASL_SSL" : "SSL");
    }

    public KafkaLogin forServices() {
        return new KafkaLogin(shared);
    }

    /** Empty if the only login is the services', which must not leave this machine. */
    public Optional<KafkaLogin> forExecutors() {
        var settings = new TreeMap<>(shared);
        boolean needsLogin = settings.keySet().removeIf(OutsideKafka::isLogin);
        settings.putAll(ofExecutors);
        return needsLogin && settings.keySet().stream().noneMatch(OutsideKafka::isLogin)
                ? Optional.empty()
                : Optional.of(new KafkaLogin(settings));
    }

    private static boolean isLogin(String key) {
        return key.matches("sasl\\.jaas\\.config|sasl\\..*\\.(client\\.(id|secret)|assertion\\..*)|ssl\\.key.*");
    }
}
