package dev.sluice.project.version;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.project.VersionView;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.project.content.Content;
import dev.sluice.project.content.Contents;
import dev.sluice.project.registry.Project;
import dev.sluice.project.registry.ProjectLog;
import dev.sluice.project.registry.Projects;
import java.util.ArrayList;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;

/** Finds and adds versions. */
@Service
public class Versions {
    public static final String CURRENT = "current";

    private final VersionRepository repository;
    private final Projects projects;
    private final ProjectLog log;
    private final Contents contents;
    private final ScheduleWarnings scheduleWarnings;
    private final AccessCheck access;

    Versions(
            VersionRepository repository,
            Projects projects,
            ProjectLog log,
            Contents contents,
            ScheduleWarnings scheduleWarnings,
            AccessCheck access) {
        this.repository = repository;
        this.projects = projects;
        this.log = log;
        this.contents = contents;
        this.scheduleWarnings = scheduleWarnings;
        this.access = access;
    }

    /** Empty before the first upload. */
    public Optional<Version> current(Project project) {
        return Optional.ofNullable(project.currentVersion()).map(number -> numbered(project.id(), number));
    }

    /** @param version a number, or {@link #CURRENT} */
    public Version find(Project project, String version) {
        if (version.equals(CURRENT)) {
            return current(project)
                    .orElseThrow(() -> new ApiException(
                            ErrorCode.VERSION_NOT_FOUND,
                            "Project '%s' has no version yet. Upload a zip.".formatted(project.name())));
        }
        try {
            return numbered(project.id(), Integer.parseInt(version));
        } catch (NumberFormatException e) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "A version is a number or '%s', not '%s'.".formatted(CURRENT, version));
        }
    }

    Version numbered(long projectId, int number) {
        return repository
                .find(projectId, number)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.VERSION_NOT_FOUND,
                        "The project has no version %s, or it has been purged.".formatted(number)));
    }

    Page<VersionView> list(Project project, int before, Paging paging) {
        return paging.page(
                repository.page(project.id(), before, Limit.of(paging.rows())), Version::view, Version::number);
    }

    VersionReport report(Version version) {
        var warnings = new ArrayList<>(contents.warnings(version.content()));
        warnings.addAll(scheduleWarnings.of(version));
        return new VersionReport(version.view(), warnings);
    }

    Version addUpload(long projectId, String fileName, Content content) {
        return projects.change(projectId, project -> {
            Version added = add(project, fileName, content, null);
            log.record(
                    project,
                    ProjectEvent.Type.UPLOADED,
                    "Uploaded %s as version %s".formatted(fileName, added.number()));
            return added;
        });
    }

    /** The schedules in a version's files will run in the caller's name. */
    void checkMaySchedule(Project project, ProjectPlan plan) {
        plan.flows().values().stream()
                .filter(flow -> !flow.rules().schedules().isEmpty()
                        || !flow.rules().startAfter().isEmpty())
                .findFirst()
                .ifPresent(flow -> access.require(
                        Permission.SCHEDULE,
                        project.name(),
                        "Nothing was stored, because flow '%s' has a schedule or startAfter in its file."
                                .formatted(flow.id())));
    }

    VersionReport restore(String name, String version) {
        Version restored = projects.changeAndDeliver(name, project -> {
            Version original = find(project, version);
            checkMaySchedule(project, contents.plan(original.content()));
            Version added = add(project, original.fileName(), original.content(), original.number());
            added.confineIf(original.isConfined());
            log.record(
                    project,
                    ProjectEvent.Type.RESTORED,
                    "Restored version %s as version %s".formatted(original.number(), added.number()));
            return added;
        });
        return report(restored);
    }

    private Version add(Project project, String fileName, Content content, @Nullable Integer restoredFrom) {
        var version =
                new Version(project.id(), project.advanceVersion(), fileName, content, Caller.name(), restoredFrom);
        version.confineIf(!Caller.isAdmin());
        return repository.save(version);
    }
}
