package dev.sluice.gateway.azkaban.rest;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.Dispatch;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Overlap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import org.springframework.web.service.annotation.PutExchange;

/** The scheduler. */
@HttpExchange("/api/v1")
public interface RunApi {
    /** As much of a {@link RunView} as the reply to a submit needs. */
    record Submitted(long id, String flow, List<Long> overlaps, Options options) {
        public record Options(Overlap overlap) {}
    }

    @PostExchange("/runs")
    Submitted submit(@RequestBody RunRequest request);

    @GetExchange("/runs")
    Page<RunView> list(
            @RequestParam String project,
            @RequestParam String flow,
            @RequestParam @Nullable Status status,
            @RequestParam Map<String, Object> page);

    @GetExchange("/runs/unfinished")
    List<Long> unfinished(@RequestParam String project, @RequestParam String flow);

    @GetExchange("/runs/count")
    RunCount count(@RequestParam String project, @RequestParam String flow);

    @GetExchange("/runs/{id}")
    RunView get(@PathVariable long id);

    @GetExchange("/runs/{id}/nodes")
    List<NodeView> allNodes(@PathVariable long id);

    default List<NodeView> nodes(long id) {
        return WithoutTriggers.of(allNodes(id));
    }

    @GetExchange("/runs/{id}/attempts")
    List<AttemptView> attempts(@PathVariable long id, @RequestParam String job);

    @GetExchange("/runs/{id}/journal")
    LogRange journal(@PathVariable long id, @RequestParam int offset, @RequestParam int length);

    @PostExchange("/runs/{id}/kill")
    void kill(@PathVariable long id);

    @PostExchange("/runs/{id}/pause")
    void pause(@PathVariable long id);

    @PostExchange("/runs/{id}/unpause")
    void unpause(@PathVariable long id);

    @PostExchange("/runs/{id}/retry-failed")
    void retryFailed(@PathVariable long id);

    @GetExchange("/executors")
    List<ExecutorView> executors();

    @PutExchange("/dispatch")
    void dispatch(@RequestBody Dispatch dispatch);
}
