package dev.sluice.scheduler.overview;

import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.overview.Overview;
import dev.sluice.contracts.overview.SearchHit;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.paging.Paging;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.overview.NotableRuns.Kind;
import dev.sluice.scheduler.schedule.ScheduleBook;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Overview")
@Needs(value = READ, on = On.LIST)
class OverviewController {
    private final NotableRuns runs;
    private final ScheduleBook schedules;
    private final NameSearch names;
    private final Catalog catalog;
    private final AccessCheck access;

    OverviewController(
            NotableRuns runs, ScheduleBook schedules, NameSearch names, Catalog catalog, AccessCheck access) {
        this.runs = runs;
        this.schedules = schedules;
        this.names = names;
        this.catalog = catalog;
        this.access = access;
    }

    @GetMapping("/api/v1/overview")
    @Operation(summary = "Show what is failing, late, waiting, running and due next")
    Overview getOverview(@RequestParam @Nullable String project, @RequestParam(defaultValue = "20") int limit) {
        int most = new Paging(limit).limit();
        Reach reach = project == null
                ? access.reach(READ)
                : new Reach(List.of(catalog.project(project).id()));
        var sections = runs.find(reach, most);
        return new Overview(
                sections.apply(Kind.FAILING),
                sections.apply(Kind.LATE),
                sections.apply(Kind.WAITING),
                sections.apply(Kind.RUNNING),
                schedules.dueNext(reach, most),
                schedules.troubled(reach, most));
    }

    @GetMapping("/api/v1/search")
    @Operation(
            summary = "Find projects and flows by name, the best fit first",
            description = "Each word has to be in the project's name or the flow's, in any letter case.")
    List<SearchHit> searchNames(@RequestParam String text, @RequestParam(defaultValue = "20") int limit) {
        return names.find(access.reach(READ), text, new Paging(limit).limit());
    }
}
