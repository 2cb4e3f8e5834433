package dev.sluice.scheduler.errand;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.flow.admission.Site;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Layer;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.fleet.Errand;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.submit.Confinement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;

/** For controllers that are {@code LeaderOnly}. The task takes no slot, starts in an empty folder and leaves no log. */
@Component
public final class ErrandCalls {
    /** For its turn to come, besides its own limit. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final RunLoop loop;
    private final Confinement confinement;

    ErrandCalls(RunLoop loop, Confinement confinement) {
        this.confinement = confinement;
        this.loop = loop;
    }

    /**
     * Waits for the result, whose reason after a failure is the last line that the task printed.
     *
     * @param properties data, in which references mean nothing
     * @throws ApiException if no executor can take it, or the scheduler stops leading meanwhile
     */
    public AttemptResult run(
            Project project, String user, String type, Map<String, String> properties, Duration limit) {
        var caller = Map.of("azkaban.flow.submituser", user, "azkaban.flow.projectname", project.name());
        var job = new JobSpec(
                type,
                type,
                "",
                "",
                List.of(Layer.ofData("request", properties), Layer.ofData("built-in", caller)),
                confinement.ofCallersTask(project));
        var result = new CompletableFuture<AttemptResult>();
        Errand errand = loop.call((term, now) -> {
            Site site = term.siteFor(project, type);
            Long executor = site.executor();
            if (executor == null) {
                throw new ApiException(ErrorCode.UNAVAILABLE, "This needs an executor, but " + site.obstacle() + ".");
            }
            var sent = new Errand(
                    executor, Workspace.withoutRun(project.id()), () -> job, limit, (end, at) -> result.complete(end));
            term.errands().send(sent);
            return () -> sent;
        });
        try {
            return result.get(limit.plus(PATIENCE).toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            throw giveUp(errand);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw giveUp(errand);
        }
    }

    private ApiException giveUp(Errand errand) {
        return loop.call((term, now) -> {
            term.errands().cancel(errand);
            return () -> new ApiException(ErrorCode.UNAVAILABLE, "No executor answered in time. Try again shortly.");
        });
    }
}
