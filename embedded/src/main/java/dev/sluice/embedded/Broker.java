package dev.sluice.embedded;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** How to reach an {@link EmbeddedKafka}. */
public record Broker(int port, String user, String password) {
    static final String SERVICES = "sluice";
    static final String CONSUMERS = "sluice-consumer";

    /** With the services' login, which may do anything. */
    public Broker(int port, String password) {
        this(port, SERVICES, password);
    }

    /** With the login that has the {@link LoginRights} of an executor. */
    public Broker forExecutors() {
        return derived("sluice-executor", "executors ");
    }

    /** With the login that may read the events and nothing else. */
    public Broker forConsumers() {
        return derived(CONSUMERS, "consumers ");
    }

    /** Its password follows from this one's, but not the other way. */
    private Broker derived(String name, String salt) {
        try {
            byte[] derived =
                    MessageDigest.getInstance("SHA-256").digest((salt + password).getBytes(StandardCharsets.UTF_8));
            return new Broker(port, name, HexFormat.of().formatHex(derived));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    public String address() {
        return Loopback.HOST + ":" + port;
    }

    /** For a plain producer, consumer or admin client. The map is the caller's to add to. */
    public Map<String, Object> clientProperties() {
        return new HashMap<>(Map.of(
                "bootstrap.servers",
                address(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                login() + ";"));
    }

    public Map<String, String> springProperties() {
        return Map.of(
                "spring.kafka.bootstrap-servers",
                address(),
                "spring.kafka.security.protocol",
                "SASL_PLAINTEXT",
                "spring.kafka.properties.sasl.mechanism",
                "PLAIN",
                "spring.kafka.properties.sasl.jaas.config",
                login() + ";");
    }

    /** The broker logs in to itself as the services do. */
    String listenerLogin() {
        return "%s %s %s %s;"
                .formatted(
                        login(),
                        account(),
                        forExecutors().account(),
                        forConsumers().account());
    }

    private String account() {
        return "user_%s=\"%s\"".formatted(user, password);
    }

    private String login() {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\""
                .formatted(user, password);
    }

    @Override
    public String toString() {
        return address();
    }
}
