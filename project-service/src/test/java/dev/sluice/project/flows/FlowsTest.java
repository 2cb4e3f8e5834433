package dev.sluice.project.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.FlowGraph.Node;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.project.JobView;
import dev.sluice.flow.properties.Property;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import dev.sluice.project.Zip;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlowsTest extends ServiceScenario {
    private static final Zip NIGHTLY = Zip.ofFlow("""
            config:
              failure.emails: ops@example.org
              region: eu
              table: orders
            nodes:
              - {name: pull, type: noop}
              - name: sub
                type: flow
                dependsOn: [pull]
                condition: all_done
                config: {region: us}
                nodes:
                  - {name: sum, type: command, config: {command: "echo ${region}"}}
            """);

    private static final Zip SHARED_JOB = Zip.of("pull.job", "type=command\ncommand=true\nv=uploaded\n")
            .with("x.job", "type=noop\ndependencies=pull\n")
            .with("y.job", "type=noop\ndependencies=pull\n");

    private static final Map<String, String> EDITED = Map.of("type", "command", "command", "echo 'edited' \"地\"");

    @Test
    void flowsAreListedWithoutTheInlineOnes() {
        assertThat(newProject().api().get("/flows").asListOf(FlowView.class)).isEmpty();
        assertThat(deploy(NIGHTLY).api().get("/flows").asListOf(FlowView.class))
                .containsExactly(new FlowView(
                        "nightly",
                        "nightly.flow",
                        new FlowLock(false, null),
                        List.of(),
                        List.of("ops@example.org"),
                        List.of()));
    }

    @Test
    void aGraphListsEachFlowBeforeItsMembers() {
        FlowGraph graph = deploy(NIGHTLY).api().get("/flows/graph?flow=nightly").as(FlowGraph.class);

        assertThat(graph.nodes())
                .containsExactly(
                        new Node("pull", "pull", null, "noop", null, List.of(), null, null),
                        new Node("sub", "sub", null, "flow", "nightly:sub", List.of("pull"), "all_done", null),
                        new Node("sub:sum", "sum", "sub", "command", null, List.of(), null, null));
    }

    @Test
    void anInlineFlowIsFoundByItsId() {
        FlowGraph graph =
                deploy(NIGHTLY).api().get("/flows/graph?flow=nightly:sub").as(FlowGraph.class);

        assertThat(graph.condition()).isEqualTo("all_done");
        assertThat(graph.nodes()).extracting(Node::path).containsExactly("sum");
    }

    @Test
    void flowsAndJobsMayHaveAnyName() {
        String name = "报表 50%; a+b&c";

        JobView job = deploy(Zip.ofJob(name))
                .api()
                .get("/flows/job?flow={flow}&job={job}", name, name)
                .as(JobView.class);

        assertThat(job.name()).isEqualTo(name);
    }

    @Test
    void whatDoesNotExistIsToldApart() {
        TestProject project = deploy(NIGHTLY);

        projects().get("/absent/flows").refused(ErrorCode.PROJECT_NOT_FOUND);
        project.api().get("/flows/graph?flow=Nightly").refused(ErrorCode.FLOW_NOT_FOUND);
        project.api().put(new FlowLock(true, null), "/flows/lock?flow=absent").refused(ErrorCode.FLOW_NOT_FOUND);
        project.api().get("/flows/job?flow=nightly&job=sum").refused(ErrorCode.JOB_NOT_FOUND);
    }

    @Test
    void aJobInheritsFromItsFileAndThenFromTheFlowsAroundIt() {
        JobView job = job(deploy(NIGHTLY), "nightly", "sub:sum");

        assertThat(job.properties()).containsEntry("command", "echo ${region}").doesNotContainKey("region");
        assertThat(job.inherited())
                .contains(
                        new Property("region", "us", "nightly.flow:7"),
                        new Property("table", "orders", "nightly.flow"));
    }

    @Test
    void aJobInheritsFromTheFoldersAboveIt() {
        TestProject project = deploy(Zip.of("etl/load.job", "type=noop\n")
                .with("base.properties", "a=root\nb=root\n")
                .with("etl/near.properties", "b=near\n")
                .with("other/far.properties", "c=far\n"));

        assertThat(job(project, "load", "load").inherited())
                .extracting(Property::key, Property::value)
                .containsExactly(tuple("a", "root"), tuple("b", "near"));
    }

    @Test
    void anOverrideHoldsInEveryFlowOfTheJobAndReachesTheScheduler() {
        TestProject project = deploy(SHARED_JOB);
        override(project, Map.of("earlier", "gone"));

        override(project, EDITED);

        assertThat(job(project, "y", "pull").override()).isEqualTo(EDITED);
        assertThat(job(project, "y", "pull").properties()).containsEntry("v", "uploaded");
        assertThat(job(project, "y", "y").override()).isNull();
        assertThat(scheduler.state(project.id()).overrides()).singleElement().satisfies(sent -> {
            assertThat(sent.properties()).isEqualTo(EDITED);
            assertThat(scheduler.plan(project.id(), 1).nodes().get(sent.node()).name())
                    .isEqualTo("pull");
        });
    }

    @Test
    void anOverrideEndsWhenItIsRemoved() {
        TestProject project = deploy(SHARED_JOB);
        override(project, EDITED);

        project.api().delete("/flows/job/override?flow=x&job=pull").ok();

        assertThat(job(project, "x", "pull").override()).isNull();
        assertThat(scheduler.state(project.id()).overrides()).isEmpty();
    }

    @Test
    void anUploadEndsOverridesButNotLocks() {
        TestProject project = deploy(SHARED_JOB);
        override(project, EDITED);
        var lock = new FlowLock(true, "month end");
        project.api().put(lock, "/flows/lock?flow=x").ok();

        project.upload(SHARED_JOB);

        assertThat(job(project, "x", "pull").override()).isNull();
        assertThat(project.api().get("/flows").asListOf(FlowView.class))
                .extracting(FlowView::lock)
                .containsExactly(lock, new FlowLock(false, null));
        assertThat(scheduler.state(project.id()).overrides()).isEmpty();
        assertThat(scheduler.state(project.id()).locks()).isEqualTo(Map.of("x", "month end"));
    }

    @Test
    void unlockingOneFlowLeavesTheOtherLocked() {
        TestProject project = deploy(SHARED_JOB);
        project.api().put(new FlowLock(true, null), "/flows/lock?flow=x").ok();
        project.api().put(new FlowLock(true, null), "/flows/lock?flow=y").ok();
        assertThat(project.api().get("/flows/lock?flow=x").as(FlowLock.class)).isEqualTo(new FlowLock(true, null));

        project.api().put(new FlowLock(false, null), "/flows/lock?flow=x").ok();

        assertThat(project.api().get("/flows/lock?flow=x").as(FlowLock.class)).isEqualTo(new FlowLock(false, null));
        assertThat(scheduler.state(project.id()).locks()).isEqualTo(Map.of("y", ""));
    }

    private static JobView job(TestProject project, String flow, String path) {
        return project.api().get("/flows/job?flow={flow}&job={job}", flow, path).as(JobView.class);
    }

    private static void override(TestProject project, Map<String, String> properties) {
        project.api()
                .put(new JobOverride(properties), "/flows/job/override?flow=x&job=pull")
                .ok();
    }
}
