package dev.sluice.standalone.installation;

import dev.sluice.embedded.Passwords;
import dev.sluice.embedded.StartupException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;

/** An installation's passwords. Each is made when it is first asked for, and is on disk before it is handed out. */
final class Secrets {
    private static final String UNSHOWN_ADMIN_PASSWORD = "admin";
    private static final int ADMIN_PASSWORD_LENGTH = 20;

    private final PropertiesFile file;
    private final Map<String, String> values;

    Secrets(DataFolder folder) {
        file = new PropertiesFile(folder.secrets());
        values = file.read();
        if (values.isEmpty()) {
            if (Files.exists(folder.postgres())) {
                throw new StartupException(
                        "%s is missing or empty, and the database does not open without it. Restore it from a backup."
                                .formatted(file.path()));
            }
            values.put(UNSHOWN_ADMIN_PASSWORD, Passwords.generate().substring(0, ADMIN_PASSWORD_LENGTH));
        }
    }

    synchronized String get(String name) {
        String known = values.get(name);
        if (known != null) {
            return known;
        }
        String secret = Passwords.generate();
        put(name, secret);
        return secret;
    }

    synchronized Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    synchronized void put(String name, String secret) {
        if (!secret.equals(values.put(name, secret))) {
            file.write(values);
        }
    }

    /** It is kept until the first start that gets far enough to show it. */
    synchronized Optional<String> unshownAdminPassword() {
        return find(UNSHOWN_ADMIN_PASSWORD);
    }

    synchronized void forgetAdminPassword() {
        if (values.remove(UNSHOWN_ADMIN_PASSWORD) != null) {
            file.write(values);
        }
    }
}
