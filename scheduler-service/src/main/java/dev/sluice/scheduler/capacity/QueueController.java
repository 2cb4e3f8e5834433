package dev.sluice.scheduler.capacity;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.sluice.contracts.capacity.QueueRequest;
import dev.sluice.contracts.capacity.QueueView;
import dev.sluice.contracts.capacity.QueuedJob;
import dev.sluice.flow.admission.Census;
import dev.sluice.flow.admission.Job;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.fleet.ExecutorStatus;
import dev.sluice.scheduler.fleet.StoredCapacity;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@RequestMapping("/api/v1")
@Tag(name = "Capacity")
class QueueController {
    private static final int MOST_EXPLAINED = 1000;

    private final RunLoop loop;
    private final AccessCheck access;
    private final StoredCapacity stored;
    private final CapacityChanges changes;
    private final Catalog catalog;
    private final RunHistory history;

    QueueController(
            RunLoop loop,
            AccessCheck access,
            StoredCapacity stored,
            CapacityChanges changes,
            Catalog catalog,
            RunHistory history) {
        this.loop = loop;
        this.access = access;
        this.stored = stored;
        this.changes = changes;
        this.catalog = catalog;
        this.history = history;
    }

    @GetMapping("/queues")
    @Needs(value = READ, on = On.ANYWHERE)
    @Operation(summary = "List the queues that are served, restricted or waited for, by name")
    List<QueueView> listQueues() {
        var lister = JobLister.forCaller(access);
        Map<String, List<String>> allowed = new HashMap<>();
        stored.restrictions().forEach(queue -> allowed.put(queue.name(), namesOf(queue.projects(), lister)));
        return loop.call((term, now) -> () -> {
            Census census = term.census();
            List<ExecutorStatus> executors =
                    term.executors().stream().filter(ExecutorStatus::active).toList();
            var names = new TreeSet<>(allowed.keySet());
            executors.forEach(executor -> names.addAll(executor.advert().queues()));
            Map<String, List<Job>> waiting = byQueue(census.waiting());
            Map<String, List<Job>> atWork = byQueue(census.atWork());
            names.addAll(waiting.keySet());
            return names.stream()
                    .map(name -> new QueueView(
                            name,
                            serving(name, executors),
                            allowed.get(name),
                            lister.list(atWork.getOrDefault(name, List.of())),
                            lister.list(waiting.getOrDefault(name, List.of()))))
                    .toList();
        });
    }

    @PutMapping("/queues/{name}/restriction")
    @Needs(value = ADMIN, on = On.SERVER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Keep a queue for the named projects. The jobs of others that have not started wait.")
    void restrictQueue(@PathVariable String name, @RequestBody QueueRequest request) {
        Set<Long> projects = request.projects().stream()
                .map(project -> catalog.project(project.strip()).id())
                .collect(toSet());
        AuditTrail.describe("queue %s is for: %s".formatted(name, String.join(", ", request.projects())));
        changes.save(new StoredCapacity.Restriction(CapacityChanges.nameOf("queue", name), projects));
    }

    @DeleteMapping("/queues/{name}/restriction")
    @Needs(value = ADMIN, on = On.SERVER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Open a queue to all projects")
    void openQueue(@PathVariable String name) {
        changes.liftRestriction(CapacityChanges.nameOf("queue", name));
    }

    @GetMapping("/runs/{id}/queued")
    @Needs(value = READ, on = On.RUN)
    @Operation(summary = "Say what each of a run's ready jobs is waiting for just now, for up to 1,000 of them")
    List<QueuedJob> listQueuedJobs(@PathVariable long id) {
        long run = history.run(id).id();
        return loop.call((term, now) -> () -> term.census().explain(run, MOST_EXPLAINED).entrySet().stream()
                .map(job -> new QueuedJob(job.getKey().path(), job.getValue()))
                .toList());
    }

    private List<String> namesOf(Set<Long> projects, JobLister lister) {
        return catalog.projects(projects).values().stream()
                .filter(project -> lister.readable().test(project.id()))
                .map(Project::name)
                .sorted()
                .toList();
    }

    private static Map<String, List<Job>> byQueue(List<Job> jobs) {
        return jobs.stream().collect(groupingBy(job -> job.demand().queue()));
    }

    private static List<Long> serving(String queue, List<ExecutorStatus> executors) {
        return executors.stream()
                .filter(executor -> executor.advert().queues().contains(queue))
                .map(ExecutorStatus::id)
                .toList();
    }
}
