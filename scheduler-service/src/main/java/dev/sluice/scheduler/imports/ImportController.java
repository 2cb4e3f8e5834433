package dev.sluice.scheduler.imports;

import static dev.sluice.contracts.access.Permission.ADMIN;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.imports.CutOverRequest;
import dev.sluice.contracts.imports.ImportNotes;
import dev.sluice.contracts.imports.ImportRequest;
import dev.sluice.contracts.imports.ImportSettings;
import dev.sluice.contracts.imports.ImportView;
import dev.sluice.contracts.imports.ImportedRun;
import dev.sluice.contracts.imports.ImportedSchedule;
import dev.sluice.contracts.imports.SwitchedSchedule;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.SchedulerSettings;
import dev.sluice.scheduler.schedule.Handover;
import dev.sluice.scheduler.submit.Confinement;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@RequestMapping("/api/v1/imports")
@Needs(value = ADMIN, on = On.SERVER)
@Tag(name = "Imports", description = "What `sluice import` calls.")
class ImportController {
    private static final String PROJECT = "/projects/{project}";

    private final Catalog catalog;
    private final ImportStore store;
    private final Handover handover;
    private final ImportedRuns runs;
    private final ImportSettings settings;

    ImportController(
            Catalog catalog,
            ImportStore store,
            Handover handover,
            ImportedRuns runs,
            SchedulerSettings scheduler,
            Confinement confinement) {
        this.settings = new ImportSettings(scheduler.server().zone(), confinement.hasUser());
        this.catalog = catalog;
        this.store = store;
        this.handover = handover;
        this.runs = runs;
    }

    @GetMapping("/settings")
    @Operation(summary = "Get the settings of the server that bear on a move")
    ImportSettings getImportSettings() {
        return settings;
    }

    @GetMapping("/projects")
    @Operation(summary = "List the projects that come from Azkaban")
    List<ImportView> listImports() {
        return store.all();
    }

    @PutMapping(PROJECT)
    @Operation(summary = "Hold a project's schedules until its cut-over, and set its limit on jobs at once")
    ImportView saveImport(@PathVariable String project, @RequestBody ImportRequest request) {
        if (request.jobThreads() != null && request.jobThreads() < 1) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'jobThreads' must be 1 or more, or null for no limit.");
        }
        Project found = catalog.project(project);
        store.save(found, request);
        return store.of(found);
    }

    @GetMapping("/notes")
    @Operation(summary = "Get the importer's notes on the server as a whole")
    ImportNotes getServerImportNotes() {
        return store.notes(ImportStore.NO_PROJECT);
    }

    @PutMapping("/notes")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Replace the importer's notes on the server as a whole")
    void saveServerImportNotes(@RequestBody ImportNotes notes) {
        store.saveNotes(ImportStore.NO_PROJECT, notes);
    }

    @GetMapping(PROJECT + "/notes")
    @Operation(summary = "Get the importer's notes on a project")
    ImportNotes getImportNotes(@PathVariable String project) {
        return store.notes(catalog.project(project).id());
    }

    @PutMapping(PROJECT + "/notes")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Replace the importer's notes on a project")
    void saveImportNotes(@PathVariable String project, @RequestBody ImportNotes notes) {
        store.saveNotes(catalog.project(project).id(), notes);
    }

    @PutMapping(PROJECT + "/schedules")
    @Operation(summary = "Make or replace a flow's schedule from Azkaban, which is paused until the cut-over")
    ScheduleView importSchedule(@PathVariable String project, @RequestBody ImportedSchedule schedule, Principal user) {
        return handover.receive(catalog.project(project), schedule, user);
    }

    @GetMapping(PROJECT + "/runs")
    @Operation(summary = "List the numbers of Azkaban's executions that have been imported")
    List<Long> listImportedRuns(@PathVariable String project) {
        return runs.executionsOf(catalog.project(project));
    }

    @PostMapping(PROJECT + "/runs")
    @Operation(summary = "Add runs that have ended in Azkaban to the history, and list the executions that were new")
    List<Long> importRuns(@PathVariable String project, @RequestBody List<ImportedRun> ended) {
        Project found = catalog.project(project);
        return runs.add(found, store.of(found).source(), ended);
    }

    @PostMapping(PROJECT + "/cut-over")
    @Operation(
            summary = "Switch an imported project's schedules on",
            description = "This does not look at Azkaban. `sluice import cut-over` does that first.")
    List<SwitchedSchedule> cutOver(@PathVariable String project, @RequestBody CutOverRequest request, Principal user) {
        Project found = catalog.project(project);
        return handover.cutOver(found, request, user, (term, now) -> store.markCutOver(term, found, now));
    }
}
