package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.WRITE;
import static dev.sluice.gateway.azkaban.wire.Endpoint.INDEX;
import static dev.sluice.gateway.azkaban.wire.Endpoint.MANAGER;
import static dev.sluice.gateway.azkaban.wire.Request.invalid;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.flow.project.Problem;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Notice;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.multipart.FilePart;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Uploads: the one call whose errors have an HTTP status, by which clients tell them apart. */
@Component
class UploadCalls implements Calls {
    private static final List<String> ZIP_TYPES =
            List.of("application/zip", "application/x-zip-compressed", "application/octet-stream");

    private static final Need TO_UPLOAD =
            new Need(WRITE, denial -> "Installation Failed. User '" + denial.user() + "' does not have write access.");

    private final ProjectApi projects;

    UploadCalls(ProjectApi projects) {
        this.projects = projects;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                Call.change(MANAGER.ajax("upload"), this::upload).needing(TO_UPLOAD),
                Call.change(MANAGER.action("upload"), this::uploadByForm).needing(TO_UPLOAD));
    }

    private Reply upload(Request request) {
        ProjectView project = null;
        try {
            project = target(request);
            VersionReport report = send(request, project);
            Json reply = ids(project, report.version().number());
            return report.warnings().isEmpty() ? reply : reply.put("warn", listed("warnings", report.warnings()));
        } catch (ApiException refusal) {
            if (project != null && refusal.code() == ErrorCode.INVALID_PROJECT) {
                return ids(project, requireNonNullElse(project.version(), -1))
                        .put("error", errors(problemsIn(refusal)))
                        .withStatus(HttpStatus.INTERNAL_SERVER_ERROR.value());
            }
            return switch (refusal.code()) {
                case PROJECT_NOT_FOUND -> Json.error(refusal.detail()).withStatus(HttpStatus.GONE.value());
                case FORBIDDEN -> Json.error(refusal.detail()).withStatus(HttpStatus.BAD_REQUEST.value());
                default -> Json.refusal(refusal, true);
            };
        }
    }

    private Reply uploadByForm(Request request) {
        String page = INDEX.path();
        try {
            ProjectView project = target(request);
            page = ProjectPages.address(project);
            int version = send(request, project).version().number();
            return Notice.SUCCESS.redirect(page, "Uploaded version " + version + ".");
        } catch (ApiException refusal) {
            return Notice.FAILURE.redirect(page, refusal.detail());
        }
    }

    private ProjectView target(Request request) {
        String name = request.optional("project")
                .filter(given -> !given.isEmpty())
                .orElseThrow(() -> invalid("No project name found."));
        // The quote is never closed in Azkaban either.
        String absent = "Installation Failed. Project '" + name + " doesn't exist.";
        return reworded(ErrorCode.PROJECT_NOT_FOUND, absent, () -> projects.find(name));
    }

    private VersionReport send(Request request, ProjectView project) {
        FilePart file = request.file()
                .orElseThrow(() -> invalid("No file found. Send the zip as a multipart file named 'file'."));
        String extension = StringUtils.substringAfterLast(file.filename(), '.');
        if (!extension.equalsIgnoreCase("zip")) {
            throw invalid("File extension '" + extension + "' unrecognized.");
        }
        String type = file.headers().getFirst(HttpHeaders.CONTENT_TYPE);
        if (type != null && ZIP_TYPES.stream().noneMatch(type::startsWith)) {
            throw invalid("Content type '" + type + "' does not match extension 'zip'");
        }
        return projects.upload(project.name(), file.filename(), new InputStreamResource(file::content));
    }

    private static List<Problem> problemsIn(ApiException refusal) {
        Object problems = refusal.properties().getOrDefault("problems", List.of());
        return List.of(JsonMapper.shared().convertValue(problems, Problem[].class));
    }

    private static Json ids(ProjectView project, int version) {
        return Json.of("projectId", String.valueOf(project.id())).put("version", String.valueOf(version));
    }

    private static String errors(List<Problem> problems) {
        boolean unreadable =
                problems.stream().allMatch(problem -> problem.file().isEmpty());
        return unreadable ? "Installation Failed.<br>" + lines(problems) : listed("errors", problems);
    }

    private static String listed(String kind, List<Problem> problems) {
        return "Validator Directory Flow reports " + kind + ":<br><br>" + lines(problems);
    }

    /** Some clients show this as HTML and others print it, so no more is escaped than has to be. */
    private static String lines(List<Problem> problems) {
        return problems.stream()
                .map(problem -> problem.message().replace("<", "&lt;") + "<br>")
                .collect(joining());
    }
}
