package dev.sluice.standalone.installation;

import dev.sluice.embedded.StartupException;
import dev.sluice.gateway.reset.AdminReset;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.springframework.transaction.CannotCreateTransactionException;

/** Resets the password of {@code admin} in an installation's database, whether or not the server is running. */
public final class PasswordReset {
    private PasswordReset() {}

    /** Gives the new password, which is the one in the environment if there is one. */
    public static String inFolder(Path data) throws IOException, SQLException {
        var folder = DataFolder.installedAt(data);
        LogFile.use(folder.log("reset-admin-password"));
        if (Whereabouts.hasOutsideDatabases(folder)) {
            return inDatabase(
                    Whereabouts.of(folder).checkedDatabase(Role.GATEWAY).springProperties());
        }
        var password = new StringBuilder();
        Backends.whileRunning(
                folder,
                backends -> password.append(
                        inDatabase(backends.database(Role.GATEWAY).springProperties())));
        return password.toString();
    }

    private static String inDatabase(Map<String, String> settings) {
        return AdminReset.in(
                settings.getOrDefault("spring.datasource.url", ""),
                settings.getOrDefault("spring.datasource.username", ""),
                settings.getOrDefault("spring.datasource.password", ""),
                AdminPassword.inEnvironment());
    }

    /** For a gateway that is run as a process of its own, with the variables that it is given. */
    public static String inDatabaseOf(Map<String, String> environment) {
        try {
            return AdminReset.in(
                    environment.getOrDefault("SPRING_DATASOURCE_URL", ""),
                    environment.getOrDefault("SPRING_DATASOURCE_USERNAME", ""),
                    environment.getOrDefault("SPRING_DATASOURCE_PASSWORD", ""),
                    AdminPassword.inEnvironment());
        } catch (CannotCreateTransactionException e) {
            throw new StartupException(
                    "The gateway's database cannot be opened (%s). Check the SPRING_DATASOURCE_ variables."
                            .formatted(e.getMostSpecificCause().getMessage()),
                    e);
        }
    }
}
