package dev.sluice.log.search;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LogMatch;
import dev.sluice.contracts.log.LoggedAttempt;
import dev.sluice.log.store.LogStore;
import dev.sluice.log.store.Retention;
import dev.sluice.platform.access.LoggedIn;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;

/** It asks the scheduler for the logs as the reader, and that needs READ. */
@LoggedIn
@RestController
@Tag(name = "Logs")
class SearchController {
    private static final int LONGEST_TEXT = 1000;

    private final RestClient scheduler;
    private final LogStore store;
    private final Retention retention;
    private final DataSize mostBytes;

    SearchController(
            ServiceClients clients,
            LogStore store,
            Retention retention,
            @Value("${sluice.limits.log-search}") DataSize mostBytes) {
        this.scheduler = clients.to(Service.SCHEDULER).anonymously();
        this.store = store;
        this.retention = retention;
        this.mostBytes = mostBytes;
    }

    @GetMapping("/api/v1/logs/search")
    @Operation(
            summary = "Find the lines that hold a text, in the logs of a job, a run or a project",
            description = "Give 'run' or 'project'. The text is plain, and matches in any letter case. The newest run"
                    + " comes first. A call reads only so much, so a page may be short or empty and still have a next.")
    Page<LogMatch> searchLogs(
            @RequestParam String text,
            @RequestParam @Nullable String project,
            @RequestParam @Nullable String flow,
            @RequestParam @Nullable Long run,
            @RequestParam @Nullable String job,
            @RequestParam @Nullable Integer attempt,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam @Nullable String cursor) {
        if (text.isEmpty() || text.length() > LONGEST_TEXT || text.contains("\n")) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "'text' must be one line of 1 to %d characters.".formatted(LONGEST_TEXT));
        }
        var search = new LogSearch(store, text, new Paging(limit).limit(), mostBytes.toBytes());
        SearchCursor start = SearchCursor.parse(cursor);
        var query = new HashMap<String, @Nullable Object>(Map.of("cursor", start.log()));
        query.put("project", project);
        query.put("flow", flow);
        query.put("run", run);
        query.put("job", job);
        query.put("attempt", attempt);
        query.values().removeIf(Objects::isNull);
        return search.through(withinRetention(listLogs(query)), start);
    }

    private Page<LoggedAttempt> listLogs(Map<String, ? extends @Nullable Object> query) {
        return scheduler
                .get()
                .uri("/api/v1/logs", uri -> {
                    query.keySet().forEach(name -> uri.queryParam(name, "{" + name + "}"));
                    return uri.build(query);
                })
                .headers(headers -> headers.setBearerAuth(Caller.token()))
                .retrieve()
                .requiredBody(new ParameterizedTypeReference<Page<LoggedAttempt>>() {});
    }

    /** Runs are kept far longer than logs, so the search ends with a page whose logs are all past their age. */
    private Page<LoggedAttempt> withinRetention(Page<LoggedAttempt> logs) {
        boolean allPast = !logs.items().isEmpty()
                && logs.items().stream().allMatch(log -> log.endedAt() != null && retention.isPast(log.endedAt()));
        return allPast ? new Page<>(logs.items(), null) : logs;
    }
}
