package dev.sluice.systemtests.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.embedded.Loopback;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.PublicAddress;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.installation.Wiring;
import dev.sluice.systemtests.fixture.Certificate;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What a server says, before it starts any service, of outside servers that it cannot or must not use. */
@ExtendWith(Servers.Shared.class)
class OutsideRefusalsTest {
    private static final String URL = "sluice.postgres.url";
    private static final String LOGIN = "sluice.kafka.sasl.jaas.config";

    private static Servers servers;
    private static Certificate stranger;

    @TempDir
    Path data;

    private final Map<String, String> settings = servers.settings("empty");

    @BeforeAll
    static void prepare(Servers shared, @TempDir Path folder) throws Exception {
        servers = shared;
        stranger = Certificate.makeIn(folder);
        servers.postgres().createDatabases("empty");
    }

    @Test
    void aWrongDatabasePassword() {
        settings.put("sluice.postgres.password", "not this one");
        refused("empty_gateway", "password authentication failed", "sluice.postgres.password");
    }

    @Test
    void aDatabaseServerThatIsNotTheOneInTheCertificate() {
        String url = settings.get(URL);
        settings.put(URL, url.replace(servers.certificate().chain(), stranger.chain()));
        refused("certificate is not trusted", "sslrootcert");
        settings.put(URL, url.replace("127.0.0.1", "localhost"));
        refused("certificate is for another host");
    }

    @Test
    void aMissingDatabase() {
        settings.put(URL, servers.postgres().url("absent_{service}"));
        refused("\"absent_gateway\" does not exist", "Create it");
    }

    @Test
    void aRoleThatDoesNotOwnItsDatabase() throws SQLException {
        servers.postgres().createDatabases("guest");
        settings.put("sluice.postgres.user", "guest_{service}");
        refused("permission denied", "owner");
        servers.postgres().execute("postgres", "grant connect on database empty_gateway to guest_gateway");
        refused("may not create tables", "owner");
    }

    @Test
    void serversThatAreNotThere() {
        String nowhere = "127.0.0.1:" + Loopback.freePort();
        settings.put("sluice.kafka.bootstrap.servers", nowhere);
        refused("Kafka cannot be reached at " + nowhere, "refused");
        settings.put(URL, "jdbc:postgresql://" + nowhere + "/sluice_{service}");
        refused(nowhere + "/sluice_gateway", "refused");
    }

    @Test
    void aWrongKafkaPassword() {
        settings.put(LOGIN, TlsKafka.login("services").replace("the password", "no password"));
        refused("refuses the login of the services");
    }

    @Test
    void aBrokerWhoseCertificateIsNotTrusted() {
        settings.put("sluice.kafka.ssl.truststore.location", stranger.chain());
        refused("is not trusted", "ssl.truststore.location");
    }

    @Test
    void aKafkaLoginThatLacksARight() {
        settings.put("sluice.kafka.executor.sasl.jaas.config", TlsKafka.login("reader"));
        refused("login of executors", "Write on the topic sluice.reports");
        settings.put(LOGIN, TlsKafka.login("executors"));
        refused("login of the services", "Write on the topic sluice.tasks");
    }

    @Test
    void aFolderOpensOnlyTheDatabasesThatItHasUsed(@TempDir Path another) throws IOException {
        servers.postgres().createDatabases("taken");
        Map<String, String> taken = servers.settings("taken");
        settle(data, taken);

        refused("empty_gateway is empty", "not where this installation has its data");
        assertThatThrownBy(() -> settle(another, taken)).hasMessageContaining("holds data already");
        settings.keySet().removeIf(key -> key.startsWith("sluice.postgres."));
        refused("is in an outside PostgreSQL", URL + " is not set");

        settings.putAll(taken);
        settings.keySet().removeIf(key -> key.startsWith("sluice.kafka."));
        refused("last used an outside Kafka");
        settings.put("sluice.kafka.bootstrap.servers", "embedded");
        settle(data, settings);
    }

    @Test
    void dataThatHasNotBeenMovedIsNotLeftBehind() throws IOException {
        settle(data, Map.of());
        Files.createDirectory(data.resolve("postgres"));
        refused("sluice move-database");
    }

    private void refused(String... words) {
        assertThatThrownBy(() -> settle(data, settings))
                .hasMessageContainingAll(words)
                .satisfies(refusal ->
                        assertThat(refusal.getMessage()).doesNotContain(TlsPostgres.PASSWORD, "password of"));
    }

    private static void settle(Path data, Map<String, String> settings) throws IOException {
        new Wiring(
                        DataFolder.at(data),
                        new PublicAddress(InetAddress.getLoopbackAddress(), 8081),
                        Stream.of(Role.values()).map(Role::first).toList(),
                        settings)
                .whereabouts()
                .settle();
    }
}
