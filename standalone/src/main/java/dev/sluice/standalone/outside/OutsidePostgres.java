package dev.sluice.standalone.outside;

import dev.sluice.embedded.StartupException;
import dev.sluice.flow.secret.Passwords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** The {@code sluice.postgres} settings. In the URL, the user and the password's file, {service} stands for a service. */
public final class OutsidePostgres {
    static final String PREFIX = "sluice.postgres";
    public static final String URL = PREFIX + ".url";

    private static final String SERVICE = "{service}";
    private static final String PASSWORD = "password";
    private static final String PASSWORD_FILE = "password.file";
    private static final Set<String> KEYS = Set.of("url", "user", PASSWORD, PASSWORD_FILE);

    private final Map<String, String> settings;
    private final String url;

    OutsidePostgres(Map<String, String> settings) {
        this.settings = settings;
        for (String key : settings.keySet()) {
            if (!KEYS.contains(key)) {
                throw new StartupException("There is no setting %s.%s. There are url, user, password and password-file."
                        .formatted(PREFIX, key));
            }
        }
        if (settings.containsKey(PASSWORD) && settings.containsKey(PASSWORD_FILE)) {
            throw new StartupException("Set only one of %1$s.password and %1$s.password-file.".formatted(PREFIX));
        }
        url = verifying(settings.getOrDefault("url", "").strip());
    }

    /** Left to itself, the driver would give the password to any server, and in clear if that asked for it. */
    private static String verifying(String url) {
        if (!Passwords.in(url.replace("sslpassword=", "")).isEmpty()) {
            throw new StartupException("Take the password out of %s, and set %s.password.".formatted(URL, PREFIX));
        }
        if (!url.matches("jdbc:postgresql://[^/?]+/[^/?]*\\{service}.*")) {
            throw new StartupException(
                    "Set %s to a URL like jdbc:postgresql://HOST:5432/sluice_%2$s. Each service has a database, so its name needs the %2$s."
                            .formatted(URL, SERVICE));
        }
        return url.matches(".*[?&]sslmode=.*") ? url : url + (url.contains("?") ? "&" : "?") + "sslmode=verify-full";
    }

    public DatabaseLogin of(String service) {
        String user = settings.getOrDefault("user", "sluice_" + SERVICE).strip();
        return new DatabaseLogin(url.replace(SERVICE, service), user.replace(SERVICE, service), passwordOf(service));
    }

    private String passwordOf(String service) {
        String file = settings.get(PASSWORD_FILE);
        if (file == null) {
            return settings.getOrDefault(PASSWORD, "");
        }
        Path path = Path.of(file.strip().replace(SERVICE, service));
        try {
            return Files.readString(path)
                    .replace("\uFEFF", "")
                    .lines()
                    .findFirst()
                    .orElse("");
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot read %s, which %s.password-file names: %s".formatted(path, PREFIX, e), e);
        }
    }
}
