package dev.sluice.standalone.installation;

import static java.util.stream.Collectors.joining;

import dev.sluice.embedded.Loopback;
import dev.sluice.embedded.StartupException;
import dev.sluice.flow.secret.Passwords;
import dev.sluice.jobs.type.JobTypes;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.standalone.outside.KafkaLogin;
import dev.sluice.standalone.outside.Outside;
import dev.sluice.standalone.outside.OutsideKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Gives each service the settings by which it finds the others, and no secret that it does not need. */
public final class Wiring {
    static final String SERVICE_SECRET = "sluice.service-secret";
    public static final String INTERNAL_PORT = "sluice.internal-port";
    private static final String FETCH_WAIT = "spring.kafka.consumer.fetch-max-wait";
    private static final String PLUGINS = "sluice.executor.plugins";

    /** No partition moves to another broker or reader here, so consumers need to ask less, and producers no answer. */
    private static final Map<String, String> WITH_ONE_BROKER = Map.of(
            "spring.kafka.producer.acks",
            "0",
            FETCH_WAIT,
            "5s",
            "spring.kafka.consumer.heartbeat-interval",
            "5s",
            "spring.kafka.consumer.properties.session.timeout.ms",
            "15000");

    private final DataFolder folder;
    private final PublicAddress address;
    private final List<Instance> instances;
    private final Map<String, String> chosen;
    private final boolean secure;
    private final Secrets secrets;
    private final Whereabouts whereabouts;
    private final EncryptionKeys keys;
    private final Ports ports;
    private final Backends backends;
    private final AdminPassword adminPassword;

    /**
     * The caller holds the folder's lock.
     *
     * @param given settings for every service, which come before the folder's settings file
     */
    public Wiring(DataFolder folder, PublicAddress address, List<Instance> instances, Map<String, String> given) {
        this.folder = folder;
        this.address = address;
        this.instances = instances;
        this.chosen = folder.settingsWith(given);
        this.secure = chosen.keySet().stream().anyMatch(key -> key.startsWith("server.ssl."));
        this.secrets = new Secrets(folder);
        this.whereabouts = new Whereabouts(folder, secrets, Outside.of(chosen));
        whereabouts.checkSettings();
        this.keys = new EncryptionKeys(secrets, secrets.find(SERVICE_SECRET));
        this.ports = Ports.choose(folder, privateListeners());
        this.backends = new Backends(folder, secrets, ports);
        this.adminPassword = new AdminPassword(secrets, localUrl());
        // Before anything starts, a setting that clashes is refused and every secret is on disk.
        instances.forEach(this::settingsOf);
        secrets.get(Backends.POSTGRES);
    }

    private List<String> privateListeners() {
        var names = new ArrayList<String>();
        if (whereabouts.named().postgres().isEmpty()) {
            names.add(Backends.POSTGRES);
        }
        if (whereabouts.named().kafka().isEmpty()) {
            names.addAll(List.of(Backends.KAFKA, Backends.KAFKA_CONTROLLER));
        }
        instances.stream()
                .filter(instance -> !isPublic(instance) || secure)
                .forEach(instance -> names.add(instance.name()));
        return names;
    }

    public String publicUrl() {
        return address.url(secure);
    }

    /** The gateway's, for callers on this machine. They need no certificate. */
    public String localUrl() {
        return url(Role.GATEWAY.first());
    }

    public Backends backends() {
        return backends;
    }

    public Whereabouts whereabouts() {
        return whereabouts;
    }

    public AdminPassword adminPassword() {
        return adminPassword;
    }

    public EncryptionKeys encryptionKeys() {
        return keys;
    }

    public Readiness readiness() {
        return new Readiness(url(Role.SCHEDULER.first()), secrets.get(SERVICE_SECRET));
    }

    public Map<String, String> settingsOf(Instance instance) {
        var settings = new HashMap<>(defaultsOf(instance.role()));
        if (whereabouts.named().kafka().isEmpty()) {
            settings.putAll(WITH_ONE_BROKER);
        }
        if (instance.role() == Role.LOG) {
            // Its partitions become readable one by one, and each late one waits for a fetch that has left without it.
            settings.remove(FETCH_WAIT);
        }
        settings.putAll(meantFor(instance.role(), chosen));
        if (!isPublic(instance)) {
            settings.keySet().removeIf(Wiring::isForThePublicPort);
        }
        if (instance.role() == Role.SCHEDULER) {
            String own = ports.byName().values().stream()
                    .map(port -> Loopback.HOST + ":" + port)
                    .collect(joining(","));
            settings.merge(
                    "sluice.scheduler.closed-addresses", own + "," + publicUrl(), (more, ours) -> ours + "," + more);
        }
        connectionsOf(instance).forEach((key, value) -> {
            if (settings.put(key, value) != null) {
                throw new StartupException(
                        "Sluice chooses '%s' itself when it starts the services. Remove that setting.".formatted(key));
            }
        });
        return settings;
    }

    /** Those of the owner's settings that this service may have. The map is the caller's to change. */
    static Map<String, String> meantFor(Role role, Map<String, String> chosen) {
        var settings = new HashMap<>(chosen);
        settings.keySet().removeIf(Outside::isNamedBy);
        if (role == Role.EXECUTOR) {
            settings.entrySet().removeIf(setting -> isAnothersSecret(setting.getKey(), setting.getValue()));
        }
        if (role != Role.GATEWAY) {
            settings.keySet().removeIf(Wiring::isForThePublicPort);
        }
        return settings;
    }

    private static boolean isForThePublicPort(String key) {
        return key.startsWith("server.ssl.") || key.matches("spring\\.ssl\\.bundle\\.\\w+\\.public\\..*");
    }

    /** Such as the mail server's password. An executor's jobs may be able to read what it is given. */
    public static boolean isAnothersSecret(String key, String value) {
        return key.startsWith("sluice.") && !key.startsWith("sluice.executor.") && Passwords.isSecret(key, value);
    }

    private Map<String, String> defaultsOf(Role role) {
        String plugins =
                chosen.getOrDefault(PLUGINS, folder.root().resolve("plugins").toString());
        return switch (role) {
            case EXECUTOR ->
                Map.of(
                        PLUGINS,
                        plugins,
                        "sluice.executor.config",
                        folder.root().resolve("config").toString());
            case PROJECT -> Map.of("sluice.project.plugin-job-types", String.join(",", jobTypesIn(Path.of(plugins))));
            case SCHEDULER -> Map.of("sluice.scheduler.public-url", publicUrl());
            case GATEWAY, LOG -> Map.of();
        };
    }

    private static Set<String> jobTypesIn(Path plugins) {
        try {
            var added = new TreeSet<>(JobTypes.withPlugins(plugins).names());
            added.removeAll(JobTypes.builtIn().names());
            return added;
        } catch (IOException e) {
            throw new StartupException(String.valueOf(e.getMessage()), e);
        }
    }

    private Map<String, String> connectionsOf(Instance instance) {
        Role role = instance.role();
        var settings = new HashMap<>(kafkaOf(role));
        if (role != Role.EXECUTOR) {
            settings.put(SERVICE_SECRET, secrets.get(SERVICE_SECRET));
        }
        for (Service service : Service.values()) {
            settings.put(service.setting(), urlsOf(Role.valueOf(service.name())));
        }
        if (role.hasDatabase()) {
            settings.putAll(whereabouts
                    .named()
                    .postgres()
                    .map(outside -> outside.of(role.label()).springProperties())
                    .orElseGet(() -> backends.database(role).springProperties()));
        }
        if (role.storesSecrets()) {
            settings.put(SecretBox.SETTING, keys.all());
        }
        if (role == Role.EXECUTOR) {
            settings.put("sluice.executor.data", folder.dataOf(instance).toString());
        }
        if (role == Role.GATEWAY) {
            adminPassword.forFirstStart().ifPresent(password -> settings.put("sluice.admin-password", password));
        }
        if (isPublic(instance)) {
            settings.put("server.address", address.host().getHostAddress());
            settings.put("server.port", Integer.toString(address.port()));
            if (secure) {
                settings.put(INTERNAL_PORT, Integer.toString(ports.of(instance.name())));
            }
        } else {
            settings.put("server.address", Loopback.HOST);
            settings.put("server.port", Integer.toString(ports.of(instance.name())));
        }
        return settings;
    }

    private Map<String, String> kafkaOf(Role role) {
        OutsideKafka outside = whereabouts.named().kafka().orElse(null);
        if (outside == null) {
            return (role == Role.EXECUTOR ? backends.broker().forExecutors() : backends.broker()).springProperties();
        }
        KafkaLogin services = outside.forServices();
        return (role == Role.EXECUTOR ? outside.forExecutors().orElse(services) : services).springProperties();
    }

    /** Further gateways listen on loopback, as the other services do. */
    private static boolean isPublic(Instance instance) {
        return instance.equals(Role.GATEWAY.first());
    }

    private String urlsOf(Role role) {
        return instances.stream()
                .filter(instance -> instance.role() == role)
                .map(this::url)
                .collect(joining(","));
    }

    private String url(Instance instance) {
        return isPublic(instance) && !secure
                ? publicUrl()
                : "http://" + Loopback.HOST + ":" + ports.of(instance.name());
    }
}
