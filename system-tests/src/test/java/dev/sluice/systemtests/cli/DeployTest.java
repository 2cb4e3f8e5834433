package dev.sluice.systemtests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.project.Limits;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeployTest {
    private final String name = Shell.unique("deployed");
    private Shell shell;
    private Path folder;

    @BeforeEach
    void init(@TempDir Path home) {
        shell = Shell.ofAdmin(home);
        folder = home.resolve("my work").resolve(name);
        shell.run("init", folder);
    }

    @Test
    void aNewProjectIsValidAndRunsAsItIs() {
        assertThat(shell.run("deploy", folder)).startsWith("Deployed version 1 of the new project " + name);
        assertThat(shell.run("start", name, "--follow", "--param", "name=世界")).contains("greet | Hello, 世界!");
        assertThat(shell.run("flows", "list", name)).contains("main.flow");
        assertThat(shell.run("graph", "--project", name, "--json")).isEqualTo(shell.run("graph", folder, "--json"));
        assertThat(shell.fail(1, "init", folder)).contains("holds a project already");
    }

    @Test
    void aFolderKeepsItsExecuteBitsAndLosesWhatIsIgnored() throws IOException {
        Files.writeString(
                folder.resolve("main.flow"), "nodes: [{name: list, type: command, config: {command: ./list.sh}}]");
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("list.sh"), "#!/bin/sh\nls -A\n"),
                PosixFilePermissions.fromString("rwx------"));
        Files.writeString(folder.resolve(".env"), "KEY=private");
        Files.writeString(Files.createDirectory(folder.resolve(".git")).resolve("config"), "private");

        shell.run("deploy", folder);

        assertThat(shell.run("start", name, "--follow")).contains("| list.sh").doesNotContain(".env", ".git");
    }

    @Test
    void everyProblemIsPrintedAsValidateDoesAndNoEmptyProjectIsLeft() throws IOException {
        Files.writeString(folder.resolve("a.flow"), "nodes: [{name: a, type: noop, dependsOn: [gone]}]");
        Files.writeString(folder.resolve("b.flow"), "nodes: [{name: b, type: noop, dependsOn: [b]}]");

        String deployed = shell.start("deploy", folder).exits(1).out();

        assertThat(deployed).contains("a.flow:1", "b.flow:1");
        assertThat(deployed.replace("Not deployed", "Not valid"))
                .isEqualTo(shell.start("validate", folder).exits(1).out());
        assertThat(shell.json("projects", "list", "--search", name)).isEmpty();
    }

    @Test
    void aRefusedDeployLeavesAnExistingProjectAsItWas() throws IOException {
        shell.run("projects", "create", name, "--description", "报表\u202e");
        Files.writeString(folder.resolve("main.flow"), "nodes: [");

        shell.start("deploy", folder).exits(1);

        assertThat(shell.run("projects", "show", name)).contains("报表\\u202e");
    }

    @Test
    void aZipOverTheLimitIsRefusedWithTheSettingsName() throws IOException {
        Path zip = folder.resolve(name + ".zip");
        try (var sparse = new RandomAccessFile(zip.toFile(), "rw")) {
            sparse.setLength(Limits.DEFAULTS.packedBytes() + 1);
        }

        assertThat(shell.fail(1, "deploy", zip))
                .contains("larger than the limit of 1 GiB", "sluice.limits.archive-size");
        assertThat(shell.json("projects", "list", "--search", name)).isEmpty();
    }

    @Test
    void aFolderWithNoFlowIsNotSent() throws IOException {
        Files.delete(folder.resolve("main.flow"));

        assertThat(shell.fail(1, "deploy", folder)).contains("nothing was sent");
    }

    @Test
    void aVersionIsDownloadedDeployedAgainAndRestored() {
        Path zip = shell.home().resolve(name + ".zip");
        shell.run("deploy", folder);

        shell.run("projects", "download", name, zip);
        assertThat(shell.fail(1, "projects", "download", name, zip)).contains("exists");
        assertThat(shell.json("deploy", zip).at("/version/number").asInt()).isEqualTo(2);
        shell.run("projects", "restore", name, 1);

        assertThat(shell.json("projects", "versions", name)
                        .at("/0/restoredFrom")
                        .asInt())
                .isOne();
        assertThat(shell.fail(2, "projects", "delete", name)).contains("--yes");
        shell.run("projects", "delete", name, "--yes");
        shell.fail(1, "projects", "show", name);
    }

    @Test
    void aLockedFlowDoesNotStart() {
        shell.run("deploy", folder);

        shell.run("flows", "lock", name, "main", "--message", "not today");
        assertThat(shell.fail(1, "start", name)).contains("not today");
        shell.run("flows", "unlock", name, "main");

        shell.run("start", name, "--wait");
    }
}
