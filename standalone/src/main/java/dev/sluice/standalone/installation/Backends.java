package dev.sluice.standalone.installation;

import dev.sluice.embedded.Broker;
import dev.sluice.embedded.Database;
import dev.sluice.embedded.EmbeddedKafka;
import dev.sluice.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;

/** An installation's embedded PostgreSQL and Kafka: how to start them, and how to reach them. */
public final class Backends {
    public static final String POSTGRES = "postgres";
    public static final String KAFKA = "kafka";
    static final String KAFKA_CONTROLLER = "kafka-controller";

    /** Something that needs the databases. */
    public interface Work {
        void on(Backends backends) throws IOException, SQLException;
    }

    private final DataFolder folder;
    private final Secrets secrets;
    private final Ports ports;

    Backends(DataFolder folder, Secrets secrets, Ports ports) {
        this.folder = folder;
        this.secrets = secrets;
        this.ports = ports;
    }

    /** As the folder was last wired. */
    public static Backends of(DataFolder folder) {
        return new Backends(folder, new Secrets(folder), Ports.lastChosen(folder));
    }

    /** On the server's PostgreSQL or, if that is stopped, on one that is started for as long. */
    public static void whileRunning(DataFolder folder, Work work) throws IOException, SQLException {
        Backends last = of(folder);
        if (last.isEmbedded(POSTGRES) && EmbeddedPostgres.isServing(folder.postgres(), last.superuser())) {
            work.on(last);
            return;
        }
        FileChannel lock = folder.lock();
        try (lock) {
            startFor(folder, work);
        }
    }

    /** The caller sees to it that no server starts on the folder meanwhile. */
    public static void startFor(DataFolder folder, Work work) throws IOException, SQLException {
        var names = new HashSet<>(Ports.lastChosen(folder).byName().keySet());
        names.add(POSTGRES);
        var backends = new Backends(folder, new Secrets(folder), Ports.choose(folder, names));
        EmbeddedPostgres postgres = backends.startPostgres();
        try (postgres) {
            work.on(backends);
        }
    }

    /** Whether Sluice starts this one. An outside server has no port here. */
    public boolean isEmbedded(String name) {
        return ports.byName().containsKey(name);
    }

    /** Returns once every service's database is there. */
    public EmbeddedPostgres startPostgres() {
        var postgres = EmbeddedPostgres.start(folder.postgres(), ports.of(POSTGRES), secrets.get(POSTGRES));
        Role.withDatabase().stream()
                .map(this::database)
                .forEach(database -> postgres.createDatabase(database.name(), database.password()));
        return postgres;
    }

    /** Also leaves the settings with which a consumer of events reaches it. */
    public EmbeddedKafka startKafka() {
        var client = new HashMap<String, String>();
        broker().forConsumers().clientProperties().forEach((key, value) -> client.put(key, value.toString()));
        new PropertiesFile(folder.eventsClient()).write(client);
        return EmbeddedKafka.start(folder.kafka(), broker(), ports.of(KAFKA_CONTROLLER));
    }

    public Broker broker() {
        return new Broker(ports.of(KAFKA), secrets.get(KAFKA));
    }

    public Database superuser() {
        return EmbeddedPostgres.superuser(ports.of(POSTGRES), secrets.get(POSTGRES));
    }

    public Database database(Role role) {
        String name = "sluice_" + role.label();
        return new Database(ports.of(POSTGRES), name, secrets.get(POSTGRES + "." + name));
    }
}
