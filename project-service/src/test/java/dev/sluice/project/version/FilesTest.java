package dev.sluice.project.version;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.FileText;
import dev.sluice.contracts.project.ProjectFile;
import dev.sluice.project.Api;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import dev.sluice.project.Zip;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FilesTest extends ServiceScenario {
    private static final Zip LOAD = Zip.ofJob("load");

    @Test
    void eachVersionListsAndGivesItsOwnFiles() {
        TestProject project = newProject();
        project.upload(LOAD.with("sql/日报 a+b.sql", "select '日'\r\n"));
        project.upload(LOAD);

        assertThat(project.api().get("/versions/1/files").asListOf(ProjectFile.class))
                .containsExactly(new ProjectFile("load.job", 10), new ProjectFile("sql/日报 a+b.sql", 14));
        assertThat(read(project, "1", "sql/日报 a+b.sql").as(FileText.class))
                .isEqualTo(new FileText(14, "select '日'\r\n", false));
        assertThat(read(project, "current", "sql/日报 a+b.sql").refused(ErrorCode.NOT_FOUND))
                .isEqualTo("Version 2 has no file 'sql/日报 a+b.sql'.");
    }

    @Test
    void aLongFileIsCutAndABinaryOneHasNoText() {
        String mebibyte = "x".repeat(1 << 20);
        TestProject project = newProject();
        project.upload(LOAD.with("fits.csv", mebibyte)
                .with("long.csv", mebibyte + "y")
                .with("tool.jar", new byte[] {'P', 'K', 0, 1}));

        assertThat(read(project, "1", "fits.csv").as(FileText.class)).isEqualTo(new FileText(1 << 20, mebibyte, false));
        assertThat(read(project, "1", "long.csv").as(FileText.class))
                .isEqualTo(new FileText((1 << 20) + 1, mebibyte, true));
        assertThat(read(project, "1", "tool.jar").as(FileText.class)).isEqualTo(new FileText(4, null, false));
    }

    @Test
    void aFileThatSpansSeveralStoredChunksIsReadWhole() {
        String digits = new Random(1).longs(50_000).mapToObj(Long::toString).collect(joining());
        TestProject project = newProject();
        project.upload(LOAD.with("digits.txt", digits));

        assertThat(read(project, "1", "digits.txt").as(FileText.class).text()).isEqualTo(digits);
    }

    @Test
    void filesAreForReadersOnly() {
        TestProject project = newProject();
        project.upload(LOAD);
        project.grant("runner", Permission.EXECUTE);
        TestProject asRunner = project.as(Identity.of("runner"));

        asRunner.api().get("/versions/1/files").refused(ErrorCode.FORBIDDEN);
        read(asRunner, "1", "load.job").refused(ErrorCode.FORBIDDEN);
    }

    private static Api.Reply read(TestProject project, String version, String path) {
        return project.api().get("/versions/{version}/file?path={path}", version, path);
    }
}
