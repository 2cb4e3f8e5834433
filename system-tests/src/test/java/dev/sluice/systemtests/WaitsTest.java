package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.wait.ApprovalRequest;
import dev.sluice.contracts.wait.EventReceipt;
import dev.sluice.contracts.wait.EventRequest;
import dev.sluice.contracts.wait.FlowDependencies;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.SharedServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WaitsTest {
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
                            config: {command: 'echo ${version} by ${approvedBy}: ${comment}'}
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

        assertThat(run.succeeds().logLines("ship")).contains("1.2 by admin: looks fine");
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
