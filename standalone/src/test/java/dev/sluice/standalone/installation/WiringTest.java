package dev.sluice.standalone.installation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WiringTest {
    @TempDir
    Path data;

    @Test
    void theCommandLineComesBeforeTheSettingsFileHoweverThatWasSaved() throws IOException {
        Files.writeString(data.resolve("sluice.properties"), "\uFEFFa=café\r\nb=file\r\n");

        assertThat(wire(Map.of("b", "command line")).settingsOf(Role.LOG.first()))
                .containsEntry("a", "café")
                .containsEntry("b", "command line");
    }

    @Test
    void theLogServiceKeepsAShortFetchWaitUnlessItIsGivenOne() {
        String wait = "spring.kafka.consumer.fetch-max-wait";
        assertThat(wire(Map.of()).settingsOf(Role.EXECUTOR.first())).containsEntry(wait, "5s");
        assertThat(wire(Map.of()).settingsOf(Role.LOG.first())).doesNotContainKey(wait);
        assertThat(wire(Map.of(wait, "2s")).settingsOf(Role.LOG.first())).containsEntry(wait, "2s");
    }

    @Test
    void eachServiceHasItsOwnDatabasePasswordAndKeepsIt() {
        String password = databasePassword(wire(Map.of()), Role.LOG);
        Wiring later = wire(Map.of());

        assertThat(databasePassword(later, Role.LOG)).isEqualTo(password);
        assertThat(databasePassword(later, Role.PROJECT)).isNotEqualTo(password);
        assertThat(databasePassword(later, Role.EXECUTOR)).isNull();
    }

    @Test
    void everyInstanceOfAServiceIsListedForTheOthers() {
        Wiring wiring = wire(Map.of());

        assertThat(wiring.settingsOf(Role.GATEWAY.first())
                        .get("sluice.services.scheduler")
                        .split(",", -1))
                .containsExactlyElementsOf(Role.SCHEDULER
                        .instances(2)
                        .map(scheduler -> "http://127.0.0.1:"
                                + wiring.settingsOf(scheduler).get("server.port"))
                        .toList());
    }

    @Test
    void aDatabaseWithoutItsSecretsIsRefusedBeforeNewOnesAreMade() throws IOException {
        Files.createDirectory(data.resolve("postgres"));

        assertThatThrownBy(() -> wire(Map.of())).hasMessageContaining("secrets.properties is missing");
        assertThat(data.resolve("secrets.properties")).doesNotExist();
    }

    @Test
    void aFolderThatHoldsOtherThingsKeepsItsPermissions() throws IOException {
        var open = PosixFilePermissions.fromString("rwxr-xr-x");
        Files.setPosixFilePermissions(data, open);
        Files.createFile(data.resolve("notes.txt"));

        wire(Map.of());

        assertThat(Files.getPosixFilePermissions(data)).isEqualTo(open);
        assertThat(Files.getPosixFilePermissions(data.resolve("executor-1")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    private Wiring wire(Map<String, String> given) {
        return new Wiring(
                DataFolder.at(data),
                new PublicAddress(InetAddress.getLoopbackAddress(), 8081),
                Stream.of(Role.values())
                        .flatMap(role -> role.instances(role == Role.SCHEDULER ? 2 : 1))
                        .toList(),
                given);
    }

    private static String databasePassword(Wiring wiring, Role role) {
        return wiring.settingsOf(role.first()).get("spring.datasource.password");
    }
}
