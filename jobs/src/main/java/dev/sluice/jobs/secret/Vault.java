package dev.sluice.jobs.secret;

import dev.sluice.flow.secret.Passwords;
import dev.sluice.flow.secret.Sort;
import dev.sluice.jobs.type.Connection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Secrets and connections by name, in clear. */
public record Vault(Map<String, String> secrets, Map<String, Connection> connections) {

    static final Vault EMPTY = new Vault(Map.of(), Map.of());

    private static final String KIND = "kind";

    /**
     * Reads {@code secret.NAME}, {@code connection.NAME.kind}, {@code connection.NAME.KEY} and, for a write-only
     * setting, {@code connection.NAME.secret.KEY}.
     *
     * @throws IllegalArgumentException for any other key, and for a connection without a kind
     */
    public static Vault fromKeys(Map<String, String> keys) {
        var secrets = new HashMap<String, String>();
        var byConnection = new TreeMap<String, Map<String, String>>();
        keys.forEach((key, value) -> {
            String[] parts = key.split("\\.", 3);
            if (key.startsWith(Sort.SECRET.prefix())) {
                secrets.put(key.substring(Sort.SECRET.prefix().length()), value);
            } else if (key.startsWith(Sort.CONNECTION.prefix()) && parts.length == 3) {
                byConnection.computeIfAbsent(parts[1], name -> new HashMap<>()).put(parts[2], value);
            } else {
                // The key is not quoted, because a stray line of a private key would be read as one.
                throw new IllegalArgumentException("a key is none of var.NAME, secret.NAME and connection.NAME.KEY");
            }
        });
        var connections = new HashMap<String, Connection>();
        byConnection.forEach((name, settings) -> connections.put(name, connection(name, settings)));
        return new Vault(secrets, connections);
    }

    private static Connection connection(String name, Map<String, String> keys) {
        String kind = keys.remove(KIND);
        if (kind == null) {
            throw new IllegalArgumentException("connection.%s.%s is missing".formatted(name, KIND));
        }
        var settings = new HashMap<String, String>();
        var secretKeys = new HashSet<String>();
        keys.forEach((written, value) -> {
            boolean marked = written.startsWith(Sort.SECRET.prefix());
            String key = marked ? written.substring(Sort.SECRET.prefix().length()) : written;
            settings.put(key, value);
            if (marked || Passwords.isSecret(key, value)) {
                secretKeys.add(key);
            }
        });
        return new Connection(name, kind.strip().toLowerCase(Locale.ROOT), settings, secretKeys);
    }

    /** What {@link #fromKeys} reads. */
    Map<String, String> toKeys() {
        var keys = new HashMap<String, String>();
        secrets.forEach((name, value) -> keys.put(Sort.SECRET.prefix() + name, value));
        connections.forEach((name, connection) -> {
            String prefix = Sort.CONNECTION.prefix() + name + ".";
            keys.put(prefix + KIND, connection.kind());
            connection.settings().forEach((key, value) -> {
                String mark = connection.secretKeys().contains(key) ? Sort.SECRET.prefix() : "";
                keys.put(prefix + mark + key, value);
            });
        });
        return keys;
    }

    Vault plus(Vault other) {
        var sum = new Vault(new HashMap<>(secrets), new HashMap<>(connections));
        sum.secrets.putAll(other.secrets);
        sum.connections.putAll(other.connections);
        return sum;
    }

    @Override
    public String toString() {
        return "the secrets %s and the connections %s".formatted(secrets.keySet(), connections.keySet());
    }
}
