package dev.sluice.standalone.installation;

import dev.sluice.embedded.Broker;
import dev.sluice.embedded.Database;
import dev.sluice.embedded.EmbeddedKafka;
import dev.sluice.embedded.EmbeddedPostgres;
import java.util.Arrays;
import java.util.HashMap;

/** An installation's PostgreSQL and Kafka: how to start them, and how to reach them. */
public final class Backends {
    public static final String POSTGRES = "postgres";
    public static final String KAFKA = "kafka";
    static final String KAFKA_CONTROLLER = "kafka-controller";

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

    /** Returns once every service's database is there. */
    public EmbeddedPostgres startPostgres() {
        var postgres = EmbeddedPostgres.start(folder.postgres(), ports.of(POSTGRES), secrets.get(POSTGRES));
        Arrays.stream(Role.values())
                .filter(Role::hasDatabase)
                .map(this::database)
                .forEach(database -> postgres.createDatabase(database.name(), database.password()));
        return postgres;
    }

    /** Also leaves the settings with which a consumer of events reaches it. */
    public EmbeddedKafka startKafka() {
        var client = new HashMap<String, String>();
        broker().forConsumers().clientProperties().forEach((key, value) -> client.put(key, value.toString()));
        new PropertiesFile(folder.root().resolve("events-client.properties")).write(client);
        return EmbeddedKafka.start(folder.kafka(), broker(), ports.of(KAFKA_CONTROLLER));
    }

    public Broker broker() {
        return new Broker(ports.of(KAFKA), secrets.get(KAFKA));
    }

    Database database(Role role) {
        String name = "sluice_" + role.label();
        return new Database(ports.of(POSTGRES), name, secrets.get(POSTGRES + "." + name));
    }
}
