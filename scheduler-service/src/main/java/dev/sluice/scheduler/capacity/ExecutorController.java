package dev.sluice.scheduler.capacity;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.capacity.JobList;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.flow.admission.Census;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.trust.CalledBy;
import dev.sluice.scheduler.fleet.ExecutorStatus;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@Tag(name = "Executors")
class ExecutorController {
    private static final JobLister COUNTING_ONLY = new JobLister(project -> false);

    private final RunLoop loop;
    private final AccessCheck access;
    private final CapacityChanges changes;

    ExecutorController(RunLoop loop, AccessCheck access, CapacityChanges changes) {
        this.loop = loop;
        this.access = access;
        this.changes = changes;
    }

    @GetMapping("/api/v1/executors")
    @Needs(value = READ, on = On.ANYWHERE)
    @Operation(summary = "List the executors, with what they serve and run")
    List<ExecutorView> listExecutors() {
        return views(JobLister.forCaller(access));
    }

    @GetMapping("/internal/v1/executors")
    @CalledBy(Service.GATEWAY)
    List<ExecutorView> listExecutorsWithoutJobs() {
        return views(COUNTING_ONLY);
    }

    @GetMapping("/api/v1/executors/{id}")
    @Needs(value = READ, on = On.ANYWHERE)
    @Operation(summary = "Get an executor")
    ExecutorView getExecutor(@PathVariable long id) {
        return listExecutors().stream()
                .filter(executor -> executor.id() == id)
                .findFirst()
                .orElseThrow(
                        () -> new ApiException(ErrorCode.EXECUTOR_NOT_FOUND, "There is no executor %d.".formatted(id)));
    }

    @PutMapping("/api/v1/executors/{id}/drain")
    @Needs(value = ADMIN, on = On.SERVER)
    @Operation(summary = "Give an executor no new runs. Those that live on it finish there.")
    ExecutorView drainExecutor(@PathVariable long id) {
        return setDraining(id, true);
    }

    @DeleteMapping("/api/v1/executors/{id}/drain")
    @Needs(value = ADMIN, on = On.SERVER)
    @Operation(summary = "Let a draining executor take new runs again")
    ExecutorView undrainExecutor(@PathVariable long id) {
        return setDraining(id, false);
    }

    private ExecutorView setDraining(long id, boolean draining) {
        changes.setDraining(getExecutor(id).id(), draining);
        return getExecutor(id);
    }

    private List<ExecutorView> views(JobLister lister) {
        return loop.call((term, now) -> () -> {
            Census census = term.census();
            Map<Long, Integer> runs = census.runsByExecutor();
            return term.executors().stream()
                    .map(executor -> view(
                            executor,
                            term.capacity().isDraining(executor.id()),
                            runs.getOrDefault(executor.id(), 0),
                            lister.list(census.atWorkOn(executor.id()).toList())))
                    .toList();
        });
    }

    private static ExecutorView view(ExecutorStatus executor, boolean draining, int runs, JobList running) {
        return new ExecutorView(
                executor.id(),
                executor.host(),
                executor.port(),
                executor.slots(),
                running.count(),
                executor.active(),
                draining,
                executor.shortOfDisk(),
                runs,
                executor.advert().queues(),
                executor.advert().types(),
                executor.advert().clients(),
                running);
    }
}
