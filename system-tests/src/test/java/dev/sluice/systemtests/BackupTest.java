package dev.sluice.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Ledger;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A busy server is backed up, works on and is stopped. Each test looks at the server that was restored from it. */
class BackupTest {
    @TempDir
    static Path folder;

    private static Path file;
    private static Ledger ledger;
    private static Server server;
    private static Api api;
    private static Project project;
    private static Run ended;
    private static Run halfDone;
    private static final List<Run> duringTheBackup = new ArrayList<>();

    @BeforeAll
    static void backUpAndRestore(@TempDir Path ledgerFolder) throws IOException {
        ledger = new Ledger(ledgerFolder);
        file = folder.resolve("the backup.tar.gz");
        Path original = folder.resolve("original");
        Files.writeString(Files.createDirectories(original.resolve("config")).resolve("notes.txt"), "ours");
        try (var first = Server.start(original)) {
            beginWork(first.login());
            Program backup = Program.start(
                    List.of(Server.SLUICE, "backup", "--data", original.toString(), file.toString()), Map.of());
            while (backup.isAlive()) {
                duringTheBackup.add(api.run(project, "quick").succeeds());
            }
            backup.succeeds();
            ledger.open("go");
            halfDone.succeeds();
        }
        restore(file, "restored").succeeds();
        server = Server.start(folder.resolve("restored"));
        api = server.login();
    }

    private static void beginWork(Api first) {
        api = first;
        project = api.create(Project.named("payroll")
                .script("quick", ledger.write("quick $RUN") + "echo all well", "env.RUN=${azkaban.flow.execid}")
                .script("reveal", "[ \"$KEY\" = 'a bank key' ]", "env.KEY=${secret.bank}")
                .script("count", ledger.write("count") + ledger.waitAt("go"), "retries=3")
                .script("pay", ledger.write("pay"), "dependencies=count"));
        api.put(Map.of("value", "a bank key"), "/projects/" + project.name() + "/secrets/bank");
        ended = api.run(project, "quick").succeeds();
        assertThat(ended.logLines("quick")).contains("all well");
        halfDone = api.run(project, "pay");
        ledger.awaitEntry("count");
    }

    private static Program restore(Path backup, String name) {
        return Program.run(
                Server.SLUICE, "restore", "--data", folder.resolve(name).toString(), backup.toString());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void historyLogsProjectsSecretsAndSettingsAreBack() throws IOException {
        assertThat(ended.on(api).logLines("quick")).contains("all well");
        assertThat(server.data().resolve("config/notes.txt")).hasContent("ours");
        assertThat(api.run(project, "reveal").succeeds().id())
                .isGreaterThan(duringTheBackup.get(duringTheBackup.size() - 1).id());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void whatWasUnfinishedFailsWithAReasonAndNoJobRunsAgain() {
        Run run = halfDone.on(api).endsAs(Status.FAILED);
        api.runSomethingElse();

        assertThat(run.view().reason()).contains("restored from a backup");
        assertThat(run.onlyAttempt("count").status()).isEqualTo(Status.FAILED);
        assertThat(ledger.entries()).contains("count", "pay").doesNotHaveDuplicates();
    }

    @Test
    void aDamagedBackupLeavesNothingAndAFolderInUseIsLeftAlone() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Path cut = Files.write(folder.resolve("cut.tar.gz"), Arrays.copyOf(whole, whole.length - 4));

        Program damaged = restore(cut, "damaged");
        Program inUse = restore(file, "restored");

        assertThat(damaged.exitCode()).isOne();
        assertThat(damaged.output()).contains("is no whole backup");
        assertThat(folder.resolve("damaged")).isEmptyDirectory();
        assertThat(inUse.exitCode()).isOne();
        assertThat(inUse.output()).contains("is not an empty folder");
        assertThat(ended.on(api).view().status()).isEqualTo(Status.SUCCEEDED);
    }
}
