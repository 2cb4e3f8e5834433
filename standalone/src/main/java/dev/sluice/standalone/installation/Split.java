package dev.sluice.standalone.installation;

import dev.sluice.embedded.Folders;
import dev.sluice.embedded.StartupException;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.standalone.outside.KafkaLogin;
import dev.sluice.standalone.outside.Outside;
import dev.sluice.standalone.outside.OutsideKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumMap;
import java.util.Map;

/** Writes what five separate services need to go on with a standalone server's data, as Spring's config trees. */
public final class Split {
    private Split() {}

    public static void write(Path data, Path target) throws IOException {
        var folder = DataFolder.installedAt(data);
        if (!Whereabouts.hasOutsideDatabases(folder)) {
            throw new StartupException(
                    "The data is still in %s. Run 'sluice move-database' first.".formatted(folder.postgres()));
        }
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new StartupException("%s exists already. Name a new folder.".formatted(target));
        }
        var settings = new EnumMap<Role, Map<String, String>>(Role.class);
        for (Role role : Role.values()) {
            settings.put(role, settingsOf(role, folder));
        }
        Path root = Folders.createPrivate(target);
        for (var service : settings.entrySet()) {
            Path tree = Folders.createPrivate(root.resolve(service.getKey().label()));
            for (var setting : service.getValue().entrySet()) {
                Path file = Files.writeString(tree.resolve(setting.getKey()), setting.getValue());
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
            }
        }
    }

    private static Map<String, String> settingsOf(Role role, DataFolder folder) {
        var whereabouts = Whereabouts.of(folder);
        var secrets = new Secrets(folder);
        Map<String, String> settings = Wiring.meantFor(role, folder.settingsWith(Map.of()));
        settings.putIfAbsent("sluice.jobs.trust-all-users", "false");
        if (role.hasDatabase()) {
            settings.putAll(whereabouts.outsidePostgres().of(role.label()).springProperties());
            settings.put(Wiring.SERVICE_SECRET, secrets.get(Wiring.SERVICE_SECRET));
        }
        if (role.storesSecrets()) {
            settings.put(SecretBox.SETTING, new EncryptionKeys(secrets, secrets.find(Wiring.SERVICE_SECRET)).all());
        }
        if (role != Role.GATEWAY && role != Role.PROJECT) {
            settings.putAll(kafkaOf(role, whereabouts.named()).portable().springProperties());
        }
        for (String key : settings.keySet()) {
            if (key.contains("/")) {
                throw new StartupException(
                        "No file can be named after the setting %s. Take it out of sluice.properties, and give it to the services yourself."
                                .formatted(key));
            }
        }
        return settings;
    }

    private static KafkaLogin kafkaOf(Role role, Outside named) {
        OutsideKafka kafka = named.kafka().orElseThrow(() -> missing(OutsideKafka.SETTING));
        return role == Role.EXECUTOR
                ? kafka.forExecutors().orElseThrow(() -> missing(OutsideKafka.EXECUTOR_SETTING))
                : kafka.forServices();
    }

    private static StartupException missing(String setting) {
        return new StartupException("Separate services need %s. Set it in sluice.properties.".formatted(setting));
    }
}
