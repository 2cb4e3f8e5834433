package dev.sluice.project.version;

import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.WRITE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.project.VersionView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.FileBody;
import dev.sluice.platform.security.AttemptCaller;
import dev.sluice.platform.security.AttemptTokens;
import dev.sluice.project.content.Contents;
import dev.sluice.project.registry.Projects;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Project versions", description = "A version is named by its number, or as `current`.")
class VersionController {
    private static final String VERSIONS = "/api/v1/projects/{project}/versions";
    private static final String ZIP = "application/zip";

    private final Projects projects;
    private final Versions versions;
    private final Uploads uploads;
    private final Contents contents;

    VersionController(Projects projects, Versions versions, Uploads uploads, Contents contents) {
        this.projects = projects;
        this.versions = versions;
        this.uploads = uploads;
        this.contents = contents;
    }

    /** The body is taken before any parameter is read. Otherwise a zip that curl labels as a form would be parsed. */
    @PostMapping(VERSIONS)
    @Needs(WRITE)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Upload a zip as the project's new version",
            description = "A project with errors is refused with all its `problems`, and the previous version stands.",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(mediaType = ZIP, schema = @Schema(type = "string", format = "binary"))))
    VersionReport uploadVersion(
            InputStream zip,
            HttpServletRequest request,
            @PathVariable String project,
            @Parameter(description = "What downloads of it are called") @RequestParam(defaultValue = "project.zip")
                    String fileName)
            throws IOException {
        FileBody.refuseForm(request, "zip");
        return uploads.upload(projects.named(project), fileName, zip, request.getContentLengthLong());
    }

    @GetMapping(VERSIONS)
    @Needs(READ)
    @Operation(summary = "List the versions that are kept, newest first")
    Page<VersionView> listVersions(
            @PathVariable String project,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable Integer cursor) {
        int before = Objects.requireNonNullElse(cursor, Integer.MAX_VALUE);
        return versions.list(projects.named(project), before, new Paging(limit));
    }

    @GetMapping(VERSIONS + "/{version}")
    @Needs(READ)
    @Operation(summary = "Get a version, with the warnings from its upload")
    VersionReport getVersion(@PathVariable String project, @PathVariable String version) {
        return versions.report(versions.find(projects.named(project), version));
    }

    @PostMapping(VERSIONS + "/{version}/restore")
    @Needs(WRITE)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Roll back, by making a new version that is a copy of this one")
    VersionReport restoreVersion(@PathVariable String project, @PathVariable String version) {
        return versions.restore(project, version);
    }

    @GetMapping(VERSIONS + "/{version}/archive")
    @Needs(READ)
    @Operation(summary = "Download a version's zip, as it was uploaded")
    @ApiResponse(
            responseCode = "200",
            description = "The zip",
            content = @Content(mediaType = ZIP, schema = @Schema(type = "string", format = "binary")))
    void downloadVersion(@PathVariable String project, @PathVariable String version, HttpServletResponse response)
            throws IOException {
        send(versions.find(projects.named(project), version), response);
    }

    /** By id, because a run goes on after its project is deleted. */
    @GetMapping(AttemptTokens.PATH + "/archive")
    void downloadForExecutor(HttpServletResponse response) throws IOException {
        AttemptCaller attempt = AttemptCaller.current();
        send(versions.numbered(attempt.project(), attempt.version()), response);
    }

    private void send(Version version, HttpServletResponse response) throws IOException {
        var attachment = ContentDisposition.attachment().filename(version.fileName(), UTF_8);
        response.setContentType(ZIP);
        response.setContentLengthLong(version.content().size());
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, attachment.build().toString());
        contents.copyArchive(version.content(), response.getOutputStream());
    }
}
