package dev.sluice.standalone.outside;

import dev.sluice.embedded.StartupException;
import dev.sluice.flow.secret.Passwords;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/**
 * The servers that an installation's settings name.
 *
 * @param embeddedKafka whether they ask for the embedded broker in so many words
 */
public record Outside(Optional<OutsidePostgres> postgres, Optional<OutsideKafka> kafka, boolean embeddedKafka) {
    public static final Outside NONE = new Outside(Optional.empty(), Optional.empty(), false);
    public static final String EMBEDDED = "embedded";

    /** @param settings these come before the environment's variables */
    public static Outside of(Map<String, String> settings) {
        Binder binder = binder(settings);
        Map<String, String> postgres = under(OutsidePostgres.PREFIX, binder);
        Map<String, String> kafka = under(OutsideKafka.PREFIX, binder);
        boolean embeddedKafka =
                kafka.getOrDefault(OutsideKafka.SERVERS, "").strip().equalsIgnoreCase(EMBEDDED);
        return new Outside(
                postgres.isEmpty() ? Optional.empty() : Optional.of(new OutsidePostgres(postgres)),
                kafka.isEmpty() || embeddedKafka ? Optional.empty() : Optional.of(new OutsideKafka(kafka)),
                embeddedKafka);
    }

    /** Finds a setting as a service does, among these or else in the environment. */
    public static Binder binder(Map<String, String> settings) {
        var environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("chosen", Map.copyOf(settings)));
        ConfigurationPropertySources.attach(environment);
        return Binder.get(environment);
    }

    /** No service is given such a setting, only what follows from it for that service. */
    public static boolean isNamedBy(String key) {
        String name = key.toLowerCase(Locale.ROOT);
        return name.startsWith(OutsidePostgres.PREFIX + ".") || name.startsWith(OutsideKafka.PREFIX + ".");
    }

    public static void refusePasswords(Map<String, String> commandLine) {
        commandLine.forEach((key, value) -> {
            if ((isNamedBy(key) || key.startsWith("spring.kafka.")) && Passwords.isSecret(key, value)) {
                throw new StartupException(
                        "Every user of this machine can read a command line. Put %s into sluice.properties in the data folder."
                                .formatted(key));
            }
        });
    }

    /** A variable's name cannot tell a dash from a dot, so here both are dots. */
    private static Map<String, String> under(String prefix, Binder binder) {
        var found = new TreeMap<String, String>();
        binder.bind(prefix, Bindable.mapOf(String.class, String.class))
                .ifBound(all -> all.forEach((key, value) ->
                        found.putIfAbsent(key.toLowerCase(Locale.ROOT).replace('-', '.'), value)));
        return found;
    }
}
