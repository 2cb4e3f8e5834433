package dev.sluice.systemtests;

import static dev.sluice.flow.engine.Status.CANCELLED;
import static dev.sluice.flow.engine.Status.FAILED;
import static dev.sluice.flow.engine.Status.KILLED;
import static dev.sluice.flow.engine.Status.RUNNING;
import static dev.sluice.flow.engine.Status.SKIPPED;
import static dev.sluice.flow.engine.Status.SUCCEEDED;
import static dev.sluice.systemtests.fixture.SharedServer.API;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.run.Touched;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobRulesTest {
    private static final String LOAD = """
            params:
              region: {default: eu, choices: [eu, us]}
            nodes:
              - name: list
                type: shell
                config:
                  script: |
                    echo '{"parts": ["a b", "c, d", "bad"]}' > "$JOB_OUTPUT_PROP_FILE"
              - name: load
                type: shell
                owner: Warehouse Team
                dependsOn: [list]
                forEach: ${list:parts}
                concurrency: 2
                config:
                  script: |
                    echo "${region}: ${item}"
                    [ "${item}" != bad ] || [ "${azkaban.job.attempt}" != 0 ]
                    echo '{"rows": 1}' > "$JOB_OUTPUT_PROP_FILE"
              - {name: sum, type: shell, dependsOn: [load], config: {script: 'echo "${load:rows}"'}}
              - {name: needless, type: shell, config: {script: exit 99}}
              - {name: tidy, type: shell, dependsOn: [sum, needless], triggerRule: all_done, config: {script: 'true'}}
            """;

    private final Project project = API.create(Project.named("rules").file("main.flow", LOAD));

    private Run submit(Map<String, String> parameters) {
        Map<String, Object> request = Map.of("project", project.name(), "flow", "main", "parameters", parameters);
        return new Run(API, API.post(RunView.class, request, "/runs").id());
    }

    private static Touched ask(Run run, String command, Map<String, ?> request) {
        return API.post(Touched.class, request, "/runs/{id}/{command}", run.id(), command);
    }

    @Test
    void eachItemHasItsOwnLogAndOnlyTheFailedOneIsResumed() {
        Run run = submit(Map.of("region", "US")).endsAs(FAILED);

        assertThat(run.statuses())
                .containsAllEntriesOf(Map.of(
                        "load[1]",
                        SUCCEEDED,
                        "load[2]",
                        FAILED,
                        "sum",
                        CANCELLED,
                        "needless",
                        SKIPPED,
                        "tidy",
                        SUCCEEDED));
        assertThat(run.nodes())
                .filteredOn(node -> "load".equals(node.container()))
                .map(NodeView::item)
                .containsExactly("a b", "c, d", "bad");
        assertThat(run.logLines("load[1]")).containsExactly("us: c, d");
        assertThat(API.get(Touched.class, "/runs/{id}/retry-preview", run.id()).cleared())
                .containsExactlyInAnyOrder("load", "load[2]", "sum");

        run.command("resume");

        assertThat(run.succeeds().logLines("sum")).containsExactly("[\"1\",\"1\",\"1\"]");
        assertThat(run.attempts("load[1]")).hasSize(1);
    }

    @Test
    void aMarkedJobKeepsItsFailedAttemptAndAClearedOneRunsAgain() {
        Run run = submit(Map.of()).endsAs(FAILED);
        Touched preview = ask(run, "mark", Map.of("jobs", List.of("load[2]"), "status", "succeeded", "dryRun", true));
        assertThat(preview.marked()).containsExactly("load[2]");
        assertThat(preview.cleared()).containsExactly("sum");
        assertThat(run.view().status()).isEqualTo(FAILED);

        ask(run, "mark", Map.of("jobs", List.of("load[2]"), "status", "succeeded"));
        assertThat(run.succeeds().attempts("load[2]")).map(AttemptView::status).containsExactly(FAILED, SUCCEEDED);

        assertThat(ask(run, "clear", Map.of("jobs", List.of("sum"), "downstream", true))
                        .cleared())
                .containsExactly("sum", "tidy");
        assertThat(run.succeeds().attempts("tidy")).hasSize(2);
        assertThat(run.journal()).contains("marked by admin", "cleared by admin");
    }

    @Test
    void aJobAtWorkIsKilledBeforeItCanBeMarked() {
        Run run = API.run(API.create(Project.named("stuck").script("a", "sleep 600")), "a")
                .awaitJob("a", RUNNING);
        Map<String, Object> all = Map.of("status", "succeeded");
        assertThatThrownBy(() -> ask(run, "mark", all)).hasMessageContaining("Job a is still at work");

        String kill = "/runs/{id}/kill-job?job={job}&dryRun={dry}";
        assertThat(API.post(Touched.class, Map.of(), kill, run.id(), "a", true).killed())
                .containsExactly("a");
        assertThat(run.statuses()).containsEntry("a", RUNNING);

        API.post(Touched.class, Map.of(), kill, run.id(), "a", false);
        run.endsAs(KILLED);
        ask(run, "mark", all);

        run.succeeds();
    }

    @Test
    void aParameterIsCheckedAtSubmit() {
        assertThatThrownBy(() -> submit(Map.of("region", "asia")))
                .hasMessageContaining("'asia' is not among its choices. Fix: use one of eu, us.");
    }

    @Test
    void jobsAreFoundByTheirOwner() {
        JsonNode found = API.get(JsonNode.class, "/jobs?owner={owner}", "warehouse t");

        assertThat(found.get("items")
                        .valueStream()
                        .filter(job -> job.get("project").asString().equals(project.name())))
                .singleElement()
                .satisfies(job -> assertThat(job.get("name").asString() + ":" + job.get("line"))
                        .isEqualTo("load:9"));
    }
}
