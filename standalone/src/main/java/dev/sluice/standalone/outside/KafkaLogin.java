package dev.sluice.standalone.outside;

import dev.sluice.embedded.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** How one kind of process reaches an outside Kafka, in the words of Kafka's own clients. */
public record KafkaLogin(Map<String, String> settings) {
    static final String PROTOCOL = "security.protocol";

    private static final String SPRING = "spring.kafka.properties.";
    private static final Map<String, String> NAMED_BY_SPRING =
            Map.of(OutsideKafka.SERVERS, "spring.kafka.bootstrap-servers", PROTOCOL, "spring.kafka.security.protocol");

    public static KafkaLogin inSpringProperties(Map<String, String> spring) {
        var settings = new TreeMap<String, String>();
        spring.forEach((key, value) -> {
            if (key.startsWith(SPRING)) {
                settings.put(key.substring(SPRING.length()), value);
            }
        });
        NAMED_BY_SPRING.forEach(
                (own, springs) -> settings.compute(own, (key, value) -> spring.getOrDefault(springs, value)));
        return new KafkaLogin(settings);
    }

    public Map<String, String> springProperties() {
        var spring = new TreeMap<String, String>();
        settings.forEach((key, value) -> {
            if (NAMED_BY_SPRING.containsKey(key)) {
                spring.put(NAMED_BY_SPRING.get(key), value.strip());
            } else {
                spring.put(SPRING + key, value);
            }
        });
        return spring;
    }

    /** With the certificates of a PEM trust store in place of its path, so that another machine needs no such file. */
    public KafkaLogin portable() {
        var portable = new TreeMap<>(settings);
        if (settings.getOrDefault("ssl.truststore.type", "").strip().equals("PEM")) {
            String file = portable.remove("ssl.truststore.location");
            if (file != null) {
                try {
                    portable.put("ssl.truststore.certificates", Files.readString(Path.of(file.strip())));
                } catch (IOException e) {
                    throw new StartupException("Cannot read Kafka's trust store: " + e, e);
                }
            }
        }
        return new KafkaLogin(portable);
    }

    @Override
    public String toString() {
        return settings.getOrDefault(OutsideKafka.SERVERS, "").strip();
    }
}
