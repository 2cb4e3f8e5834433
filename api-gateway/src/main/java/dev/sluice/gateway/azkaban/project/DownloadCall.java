package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.gateway.azkaban.wire.Endpoint.INDEX;
import static dev.sluice.gateway.azkaban.wire.Endpoint.MANAGER;

import dev.sluice.contracts.project.VersionView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Notice;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** A version's zip, streamed through. */
@Component
class DownloadCall implements Calls {
    private final ProjectApi projects;
    private final NamedProjects named;

    DownloadCall(ProjectApi projects, NamedProjects named) {
        this.projects = projects;
        this.named = named;
    }

    @Override
    public List<Call> calls() {
        return List.of(Call.read(MANAGER.flag("download"), this::download).needing(Need.access(READ)));
    }

    private Reply download(Request request) {
        try {
            String project = named.namedBy(request).name();
            long asked = request.has("version") ? request.number("version") : -1;
            VersionView version = projects.version(project, asked == -1 ? "current" : String.valueOf(asked))
                    .version();
            return zip(version, projects.archive(project, version.number()));
        } catch (ApiException refusal) {
            return Notice.FAILURE.redirect(INDEX.path(), refusal.detail());
        }
    }

    private static Reply zip(VersionView version, InputStream archive) {
        Reply content = response -> {
            try (archive) {
                response.setContentType("application/zip");
                response.setContentLengthLong(version.size());
                archive.transferTo(response.getOutputStream());
            }
        };
        return content.withHeader(HttpHeaders.CONTENT_DISPOSITION, attachment(version.fileName()))
                .withHeader("version", String.valueOf(version.number()))
                .withHeader("projectId", String.valueOf(version.projectId()));
    }

    /** Scripts expect the plain form, so the encoded one is added only for a name that needs it. */
    private static String attachment(String fileName) {
        var charset = StringUtils.isAsciiPrintable(fileName) ? null : StandardCharsets.UTF_8;
        return ContentDisposition.attachment()
                .filename(fileName, charset)
                .build()
                .toString();
    }
}
