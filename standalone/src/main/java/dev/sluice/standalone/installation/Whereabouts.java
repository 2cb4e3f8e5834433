package dev.sluice.standalone.installation;

import dev.sluice.embedded.StartupException;
import dev.sluice.standalone.outside.Claim;
import dev.sluice.standalone.outside.DatabaseLogin;
import dev.sluice.standalone.outside.KafkaCheck;
import dev.sluice.standalone.outside.Outside;
import dev.sluice.standalone.outside.OutsideKafka;
import dev.sluice.standalone.outside.OutsidePostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Whether an installation's PostgreSQL and Kafka are its own or outside. The folder remembers that, so that a setting
 * which is forgotten or wrong stops the start, and never leads to other data.
 */
public final class Whereabouts {
    private static final String INSTALLATION = "installation";
    private static final String OUTSIDE = "outside";

    private final DataFolder folder;
    private final Secrets secrets;
    private final Outside named;

    Whereabouts(DataFolder folder, Secrets secrets, Outside named) {
        this.folder = folder;
        this.secrets = secrets;
        this.named = named;
    }

    /** With the settings in the folder's file and in the environment. */
    public static Whereabouts of(DataFolder folder) {
        return new Whereabouts(folder, new Secrets(folder), Outside.of(folder.settingsWith(Map.of())));
    }

    public static boolean hasOutsideDatabases(DataFolder folder) {
        return new Whereabouts(folder, new Secrets(folder), Outside.NONE).wasOutside(Backends.POSTGRES);
    }

    public Outside named() {
        return named;
    }

    public OutsidePostgres outsidePostgres() {
        return named.postgres()
                .orElseThrow(() -> new StartupException("%s is not set. Name the PostgreSQL in %s/sluice.properties."
                        .formatted(OutsidePostgres.URL, folder.root())));
    }

    /** For a command that works on one outside database. */
    DatabaseLogin checkedDatabase(Role role) {
        checkSettings();
        eachClaim(Claim::requireOurs);
        return outsidePostgres().of(role.label());
    }

    /** Refuses settings that do not fit what the folder remembers. It asks no server. */
    void checkSettings() {
        if (wasOutside(Backends.POSTGRES) && named.postgres().isEmpty()) {
            throw new StartupException(
                    "The data of %1$s is in an outside PostgreSQL, but %2$s is not set. Put it into %1$s/sluice.properties."
                            .formatted(folder.root(), OutsidePostgres.URL));
        }
        if (!wasOutside(Backends.POSTGRES) && named.postgres().isPresent() && Files.exists(folder.postgres())) {
            throw new StartupException(
                    "%s is set, but the data is still in %s. Run 'sluice move-database', or remove the sluice.postgres settings."
                            .formatted(OutsidePostgres.URL, folder.postgres()));
        }
        if (wasOutside(Backends.KAFKA) && named.kafka().isEmpty() && !named.embeddedKafka()) {
            throw new StartupException(
                    "%1$s last used an outside Kafka, but %2$s is not set. Put it into %1$s/sluice.properties. To go back, and lose the executors on other machines, set it to '%3$s'."
                            .formatted(folder.root(), OutsideKafka.SETTING, Outside.EMBEDDED));
        }
    }

    /** Before a start: tries the outside servers with every login, and remembers the choice. */
    public void settle() throws IOException {
        if (named.postgres().isPresent()) {
            eachClaim(wasOutside(Backends.POSTGRES) ? Claim::requireOurs : Claim::requireFree);
        }
        named.kafka().ifPresent(kafka -> {
            KafkaCheck.asServices(kafka.forServices());
            kafka.forExecutors().ifPresent(KafkaCheck::asExecutor);
        });
        if (named.postgres().isPresent()) {
            if (!wasOutside(Backends.POSTGRES)) {
                eachClaim(Claim::reserve);
                noteOutsideDatabases();
            }
            eachClaim(Claim::use);
        }
        if (named.kafka().isPresent()) {
            // It would lead a consumer to the embedded broker.
            Files.deleteIfExists(folder.eventsClient());
        }
        if (named.kafka().isPresent() || wasOutside(Backends.KAFKA)) {
            secrets.put(placeOf(Backends.KAFKA), named.kafka().isPresent() ? OUTSIDE : Outside.EMBEDDED);
        }
    }

    public void eachClaim(Consumer<Claim> step) {
        for (Role role : Role.withDatabase()) {
            DatabaseLogin database = outsidePostgres().of(role.label());
            try (Connection connection = database.connect()) {
                step.accept(new Claim(database, connection, secrets.get(INSTALLATION)));
            } catch (SQLException e) {
                throw new StartupException("The database %s cannot be used: %s".formatted(database, e), e);
            }
        }
    }

    /** From here on the embedded databases are never opened again. */
    public void noteOutsideDatabases() {
        secrets.put(placeOf(Backends.POSTGRES), OUTSIDE);
    }

    private boolean wasOutside(String backend) {
        return secrets.find(placeOf(backend)).filter(OUTSIDE::equals).isPresent();
    }

    private static String placeOf(String backend) {
        return "place." + backend;
    }
}
