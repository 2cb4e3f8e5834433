package dev.sluice.systemtests.imports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfImportTest extends WithTwoServers {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void uploadOneThatUsesAServerWideKey() {
        project = azkaban.api()
                .create(Project.named("moved-conf")
                        .file(
                                "main.flow",
                                "nodes: [{name: say, type: command, config: {command: 'echo ${warehouse}'}}]"));
    }

    @Test
    void propertiesBecomeAnExecutorsFilesWithoutThePrivateKeys() throws IOException {
        write(
                "conf/azkaban.properties",
                "\uFEFFexecutor.global.properties = conf/global.properties \r\nflow.num.job.threads=3\r\n");
        write("conf/global.properties", "warehouse=Zürich\n");
        write("plugins/jobtypes/common.properties", "retries=1\n");
        write("plugins/jobtypes/hive/plugin.properties", "hive.home=/opt/hive\n");
        write(
                "plugins/jobtypes/hive/private.properties",
                "jobtype.classpath=${plugin.dir}/lib/*\nkeytab.password=hush\n");
        Path config = temp.resolve("for executors");

        assertThat(withConf("--dry-run").succeeds()).contains("would change 3 properties files");
        assertThat(config).doesNotExist();

        assertThat(withConf().succeeds())
                .contains("are left out: keytab.password", "as their submitters' OS users")
                .doesNotContain("${warehouse}");
        assertThat(Files.readString(config.resolve("global.properties"))).contains("\nwarehouse=Zürich\n");
        assertThat(Files.readString(config.resolve("jobtypes/common.properties")))
                .contains("\nretries=1\n");
        assertThat(Files.readString(config.resolve("jobtypes/hive/plugin.properties")))
                .contains(
                        "\nhive.home=/opt/hive\n",
                        "\njobtype.classpath=" + temp.resolve("old azkaban/plugins/jobtypes/hive/lib/*"))
                .doesNotContain("hush");

        write("conf/global.properties", "warehouse=Bern\n");
        write("plugins/jobtypes/common.properties", "retries=2\n");
        Files.writeString(config.resolve("jobtypes/common.properties"), "own=1\n", StandardOpenOption.APPEND);
        assertThat(withConf().succeeds()).contains("common.properties differs from Azkaban's");
        assertThat(Files.readString(config.resolve("global.properties"))).contains("Bern");
        assertThat(Files.readString(config.resolve("jobtypes/common.properties")))
                .contains("retries=1", "own=1");

        importing(project.name()).succeeds();
        assertThat(sluice.api().run(project, "main").view().options().parameters())
                .containsEntry("flow.num.job.threads", "3");
    }

    @Test
    void eachUserComesOverOnce() throws IOException {
        String user = "<user username='moved-%s' password='a pass &amp; word' groups='data'/>";
        write("conf/azkaban.properties", "user.manager.xml.file=/on/another/machine/users.xml\n");
        write("conf/users.xml", "<azkaban-users>" + user.formatted("ana") + "</azkaban-users>");

        assertThat(withConf("--dry-run").succeeds()).contains("would change 1 user");
        assertThat(sluice.get("/users?limit=1000").findValuesAsString("name")).doesNotContain("moved-ana");

        withConf().succeeds();
        var ana = new Side(sluice.url(), new Api(sluice.url(), "moved-ana", "a pass & word"));
        assertThat(ana.get("/me").at("/groups/0").asString()).isEqualTo("data");

        sluice.delete("/users/moved-ana");
        write("conf/users.xml", "<azkaban-users>" + user.formatted("ana") + user.formatted("bo") + "</azkaban-users>");
        withConf().succeeds();
        assertThat(sluice.get("/users?limit=1000").findValuesAsString("name"))
                .contains("moved-bo")
                .doesNotContain("moved-ana");

        write("conf/users.xml", "<azkaban-users><user");
        assertThat(withConf().fails()).contains("users.xml cannot be read");
    }

    private Outcome withConf(String... options) {
        String[] folders = {
            "--conf", temp.resolve("old azkaban/conf").toString(),
            "--executor-config", temp.resolve("for executors").toString()
        };
        return importing(project.name(), ArrayUtils.addAll(folders, options));
    }

    private void write(String path, String text) throws IOException {
        Path file = temp.resolve("old azkaban").resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
