package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.wait.ApprovalRequest;
import dev.sluice.contracts.wait.EventReceipt;
import dev.sluice.contracts.wait.EventRequest;
import dev.sluice.contracts.wait.FlowDependencies;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import dev.sluice.systemtests.fixture.SharedServer;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitsTest {
    @Test
    void fiftyWaitsLeaveFourSlotsFreeForTheJobThatWritesTheirFile(@TempDir Path data, @TempDir Path outside) {
        Path file = outside.resolve("ready");
        String waits = IntStream.range(0, 50)
                .mapToObj(n -> "  - {name: w%d, type: wait, config: {file: '%s', every: 5s}}\n".formatted(n, file))
                .collect(joining("", "nodes:\n", ""));
        try (var server = Server.start(data, "--set", "sluice.executor.slots=4")) {
            Api api = server.login();
            Run waiting = api.run(api.create(Project.named("sensors").file("waits.flow", waits)), "waits");
            await("each to be checked")
                    .until(() -> waiting.nodes().stream()
                            .allMatch(node -> String.valueOf(node.reason()).contains(file.toString())));
            assertThat(api.get(ExecutorView[].class, "/executors"))
                    .singleElement()
                    .returns(4, ExecutorView::slots)
                    .returns(0, ExecutorView::busy);

            api.run(api.create(Project.named("writer").script("write", "touch '" + file + "'")), "write")
                    .succeeds();

            assertThat(waiting.succeeds().statuses()).hasSize(50);
        }
    }

    @Test
    void anEventAndAnApprovalGiveALaterJobTheirDataAndItsEndStartsAnotherFlow() {
        Api api = SharedServer.API;
        Project project = api.create(Project.named("release")
                .file("ship.flow", """
                        nodes:
                          - {name: built, type: wait, config: {event: built}}
                          - {name: ok, type: wait, config: {approval: Ship it}}
                          - name: ship
                            type: command
                            dependsOn: [built, ok]
                            config: {command: 'echo ${version} by ${approvedBy}'}
                        """)
                .file("announce.flow", "startAfter: ship\nnodes: [{name: tell, type: noop}]"));
        api.post(
                EventReceipt.class,
                new EventRequest("built", null, Map.of("version", "1.2")),
                "/projects/{project}/events",
                project.name());
        Run run = api.run(project, "ship").awaitJob("built", Status.SUCCEEDED);
        assertThat(api.get(String.class, "/approvals?project={project}", project.name()))
                .contains("Ship it");

        api.post(RunView.class, new ApprovalRequest("ok", "looks fine"), "/runs/{id}/approve", run.id());

        assertThat(run.succeeds().logLines("ship")).contains("1.2 by admin");
        var start = await("the next flow's run")
                .until(
                        () -> api.get(
                                        FlowDependencies.class,
                                        "/dependencies?project={project}&flow=ship",
                                        project.name())
                                .downstream()
                                .get(0)
                                .lastStart(),
                        last -> last != null && last.run() != null);
        new Run(api, start.run()).succeeds();
    }
}
