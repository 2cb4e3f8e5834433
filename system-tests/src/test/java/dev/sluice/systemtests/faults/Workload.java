package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.faults.Patience.insist;

import dev.sluice.contracts.capacity.PoolRequest;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Ledger;
import dev.sluice.systemtests.fixture.Project;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.springframework.web.client.HttpClientErrorException;

/** Users who upload random flows and run them, and repeat each call until it is acknowledged. */
final class Workload {
    private static final int FLOWS_PER_PROJECT = 8;
    private static final int RUNS_PER_PROJECT = 24;
    private static final Duration PACE = Duration.ofMillis(250);

    private final Api api;
    private final Ledger ledger;
    private final Map<List<String>, Flow> flows = new ConcurrentHashMap<>();
    private final Map<String, Long> acknowledged = new ConcurrentHashMap<>();

    Workload(Api api, Ledger ledger) {
        this.api = api;
        this.ledger = ledger;
        for (Pool pool : Pool.values()) {
            api.put(new PoolRequest(pool.size, false, null), "/pools/" + pool);
        }
    }

    /** Is one user. */
    void submitUntil(BooleanSupplier done, Random random) {
        while (!done.getAsBoolean()) {
            List<Flow> own = IntStream.range(0, FLOWS_PER_PROJECT)
                    .mapToObj(number -> Flow.random("f" + number, random))
                    .toList();
            String project = upload(own);
            for (int number = 0; number < RUNS_PER_PROJECT && !done.getAsBoolean(); number++) {
                submit(project, own.get(number % own.size()), project + "-" + number);
                Patience.pass(PACE);
            }
        }
    }

    void submit(Flow flow) {
        String project = upload(List.of(flow));
        submit(project, flow, project);
    }

    private void submit(String project, Flow flow, String label) {
        acknowledged.put(
                label,
                insist(() -> api.run(request(project, flow, label), label).id()));
    }

    /** @return the name of their new project */
    String upload(List<Flow> own) {
        Project project = Project.named("trial").file(Job.SCRIPT, Job.script(ledger));
        for (Flow flow : own) {
            project.file(flow.name() + ".flow", flow.yaml());
            flows.put(List.of(project.name(), flow.name()), flow);
        }
        try {
            insist(() -> api.post(Object.class, new NewProject(project.name(), null), "/projects"));
        } catch (HttpClientErrorException.Conflict madeByAnEarlierTry) {
            // The upload fails if it is not there.
        }
        insist(() -> api.upload(project));
        return project.name();
    }

    static RunRequest request(String project, Flow flow, String label) {
        return new RunRequest(
                project,
                flow.name(),
                label,
                null,
                null,
                null,
                FailureAction.FINISH_POSSIBLE,
                Overlap.ALLOW,
                null,
                null,
                null,
                null,
                false);
    }

    /** Null for one that others have uploaded. */
    Flow flow(String project, String flow) {
        return flows.get(List.of(project, flow));
    }

    /** The runs' ids, by label. */
    Map<String, Long> acknowledged() {
        return Map.copyOf(acknowledged);
    }
}
