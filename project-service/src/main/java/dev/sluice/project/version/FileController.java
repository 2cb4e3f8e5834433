package dev.sluice.project.version;

import static dev.sluice.contracts.access.Permission.READ;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.FileText;
import dev.sluice.contracts.project.ProjectFile;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.project.content.Archives;
import dev.sluice.project.registry.Projects;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/projects/{project}/versions/{version}")
@Tag(name = "Project versions")
class FileController {
    private static final int MOST_BYTES = 1 << 20;

    private final Projects projects;
    private final Versions versions;
    private final Archives archives;

    FileController(Projects projects, Versions versions, Archives archives) {
        this.projects = projects;
        this.versions = versions;
        this.archives = archives;
    }

    @GetMapping("/files")
    @Needs(READ)
    @Operation(summary = "List a version's files, by path")
    List<ProjectFile> listFiles(@PathVariable String project, @PathVariable String version) throws IOException {
        return archives.read(versions.find(projects.named(project), version).content(), archive -> {
            var files = new ArrayList<ProjectFile>();
            for (String path : archive.files()) {
                files.add(new ProjectFile(path, archive.size(path)));
            }
            return files;
        });
    }

    @GetMapping("/file")
    @Needs(READ)
    @Operation(summary = "Read the first MiB of one of a version's files as text")
    FileText readFile(@PathVariable String project, @PathVariable String version, @RequestParam String path)
            throws IOException {
        Version found = versions.find(projects.named(project), version);
        return archives.read(found.content(), archive -> {
            if (!archive.files().contains(path)) {
                throw new ApiException(
                        ErrorCode.NOT_FOUND, "Version %s has no file '%s'.".formatted(found.number(), path));
            }
            try (InputStream in = archive.read(path)) {
                String text = new String(in.readNBytes(MOST_BYTES), UTF_8);
                long size = archive.size(path);
                return new FileText(size, text.indexOf('\0') < 0 ? text : null, size > MOST_BYTES);
            }
        });
    }
}
