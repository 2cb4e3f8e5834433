package dev.sluice.scheduler.imports;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.imports.ImportNotes;
import dev.sluice.contracts.imports.ImportRequest;
import dev.sluice.contracts.imports.ImportView;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Which projects come from Azkaban, and how far they have got. */
@Component
final class ImportStore {
    static final long NO_PROJECT = 0;

    private static final String VIEWS = """
            select name as project, deleted, source, job_threads, cut_over_at
            from project_import join project on id = project_id
            """;
    private static final Write RELEASE = new Write("""
            update project set awaits_cut_over = false
            from lead, json_populate_recordset(null::project_import, ?::json) done where id = done.project_id""");
    private static final Write DATE = new Write("""
            update project_import set cut_over_at = done.cut_over_at
            from lead, json_populate_recordset(null::project_import, ?::json) done
            where project_import.project_id = done.project_id""");

    private record CutOver(long projectId, Instant cutOverAt) {}

    private final Rows rows;

    ImportStore(Rows rows) {
        this.rows = rows;
    }

    List<ImportView> all() {
        return rows.list(ImportView.class, VIEWS + "order by id");
    }

    ImportView of(Project project) {
        return rows.find(ImportView.class, VIEWS + "where id = ?", project.id())
                .orElseThrow(() -> new ApiException(
                        ErrorCode.NOT_FOUND, "Project '%s' has not been imported.".formatted(project.name())));
    }

    void save(Project project, ImportRequest request) {
        rows.update("""
                with saved as (
                    insert into project_import (project_id, source) values (?, ?)
                    on conflict (project_id) do update set source = excluded.source returning *)
                update project set job_threads = ?::integer, awaits_cut_over = cut_over_at is null
                from saved where id = project_id
                """, project.id(), request.source(), request.jobThreads());
    }

    /** With the batch that switches its schedules on. */
    void markCutOver(Term term, Project project, Instant now) {
        var done = new CutOver(project.id(), now);
        term.write(RELEASE, project.id(), done);
        term.write(DATE, project.id(), done);
    }

    ImportNotes notes(long project) {
        return rows.find(ImportNotes.class, "select notes from import_notes where project_id = ?", project)
                .orElse(new ImportNotes(Map.of()));
    }

    void saveNotes(long project, ImportNotes notes) {
        rows.update(
                "insert into import_notes values (?, ?::json) on conflict (project_id) do update set notes = excluded.notes",
                project,
                rows.toJson(notes.notes()));
    }
}
