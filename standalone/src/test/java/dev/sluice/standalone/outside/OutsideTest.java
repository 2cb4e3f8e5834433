package dev.sluice.standalone.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutsideTest {
    private static final String URL = "jdbc:postgresql://db/sluice_{service}";
    private static final String SERVERS = "sluice.kafka.bootstrap.servers";

    @Test
    void eachServiceHasItsDatabaseRoleAndPasswordFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("log"), "\uFEFF two words\r\n");
        var settings = Map.of("sluice.postgres.url", URL + " ", "sluice.postgres.password-file", folder + "/{service}");

        assertThat(Outside.of(settings).postgres().orElseThrow().of("log"))
                .isEqualTo(new DatabaseLogin(
                        "jdbc:postgresql://db/sluice_log?sslmode=verify-full", "sluice_log", " two words"));
    }

    @Test
    void onlyTheOwnerTurnsTlsOff() {
        var chosen = Outside.of(Map.of(
                "sluice.postgres.url",
                URL + "?sslmode=disable",
                SERVERS,
                "k:1",
                "sluice.kafka.security.protocol",
                "PLAINTEXT"));

        assertThat(chosen.postgres().orElseThrow().of("log").url()).endsWith("sluice_log?sslmode=disable");
        assertThat(chosen.kafka().orElseThrow().forServices().settings())
                .containsEntry("security.protocol", "PLAINTEXT");
        assertThat(kafka(Map.of(SERVERS, "k:1")).forServices().settings()).containsEntry("security.protocol", "SSL");
    }

    @ParameterizedTest
    @CsvSource({
        "sluice.postgres.uri, x, There is no setting sluice.postgres.uri",
        "sluice.postgres.password, x, Set sluice.postgres.url",
        "sluice.postgres.url, jdbc:postgresql://db/sluice, needs the {service}",
        "sluice.postgres.url, jdbc:postgresql://db/s_{service}?password=x, Take the password out",
        "sluice.kafka.bootstrap.server, k:1, no sluice.kafka.bootstrap.servers"
    })
    void aMistakeIsNotTakenForAWishToStayEmbedded(String key, String value, String message) {
        assertThatThrownBy(() -> Outside.of(Map.of(key, value))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"sasl.jaas.config", "ssl.keystore.location", "sasl.oauthbearer.assertion.private.key.passphrase"})
    void executorsNeverGetTheServicesLogin(String login) {
        assertThat(kafka(Map.of(SERVERS, "k:1", "sluice.kafka." + login, "theirs"))
                        .forExecutors())
                .isEmpty();
        assertThat(kafka(Map.of(
                                SERVERS,
                                "k:1",
                                "sluice.kafka.ssl.key.password",
                                "theirs",
                                "sluice.kafka.executor." + login,
                                "own"))
                        .forExecutors()
                        .orElseThrow()
                        .settings())
                .containsEntry(login, "own")
                .doesNotContainValue("theirs");
    }

    @ParameterizedTest
    @CsvSource({"sluice.postgres.password, x", "sluice.kafka.sasl.jaas.config, Module required password=\"x\";"})
    void aPasswordOnTheCommandLineIsRefused(String key, String value) {
        assertThatThrownBy(() -> Outside.refusePasswords(Map.of(key, value))).hasMessageContaining("sluice.properties");
    }

    private static OutsideKafka kafka(Map<String, String> settings) {
        return Outside.of(settings).kafka().orElseThrow();
    }
}
