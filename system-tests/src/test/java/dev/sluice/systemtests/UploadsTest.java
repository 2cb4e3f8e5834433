package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.SharedServer.VERSIONS_KEPT;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.run.Dispatch;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.WithLedger;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.client.HttpClientErrorException;
import tools.jackson.databind.JsonNode;

/** Projects as people really save them, from the upload to the log. The server runs in the C locale. */
class UploadsTest extends WithLedger {
    @Test
    void azkabansClientsSeeNoNodeForATriggersDependencyButDoSeeAWaitInTheFile() {
        Project project = API.create(Project.named("triggered").file("main.flow", """
                trigger:
                  maxWaitMins: 1
                  schedule: {type: cron, value: "0 0 0 1 1 ? 2099"}
                  triggerDependencies: [{name: landed, type: kafka, params: {topic: landings, match: done}}]
                nodes:
                  - {name: a, type: noop}
                  - {name: trigger-own, type: wait, dependsOn: [a], config: {time: 2020-01-01}}
                """));
        Run run = API.run(project, "main").succeeds();

        assertThat(run.statuses()).containsOnlyKeys("trigger-landed", "a", "trigger-own");
        for (var reply : List.of(
                API.ajax("/manager", Map.of("ajax", "fetchflowgraph", "project", project.name(), "flow", "main")),
                API.ajax("/executor", Map.of("ajax", "fetchexecflow", "execid", "" + run.id())))) {
            assertThat(reply.get("nodes").toString()).contains("trigger-own").doesNotContain("trigger-landed");
        }
    }

    @Test
    void namesAndValuesMayBeInAnyScript() {
        Project project = API.create(Project.named("chinese")
                .file("清洗.job", "type=command\ncommand=echo 地理位置表")
                .file("报表.job", "type=noop\ndependencies=清洗"));

        Run run = API.run(project, "报表").succeeds();

        assertThat(flowsOf(project)).containsExactly("报表");
        assertThat(run.statuses()).containsOnlyKeys("清洗", "报表");
        assertThat(run.logLines("清洗")).contains("地理位置表");
    }

    @Test
    void aFileThatIsNotUtf8IsReadAsLatin1() {
        Project project = API.create(
                Project.named("latin").file("menu.job", "type=command\ncommand=echo café".getBytes(ISO_8859_1)));

        assertThat(API.run(project, "menu").succeeds().logLines("menu")).contains("café");
    }

    @Test
    void aZipMadeOnWindowsRuns() {
        Project project = API.create(Project.named("windows")
                .withNamesIn(Charset.forName("IBM437"))
                .file("jobs\\load.job", "\uFEFFtype=command\r\ncommand=sh run.sh\r\n")
                .file("jobs\\run.sh", "echo ok; cat ../café.txt")
                .file("café.txt", "espresso\n"));

        assertThat(flowsOf(project)).containsExactly("load");
        assertThat(API.run(project, "load").succeeds().logLines("load")).contains("ok", "espresso");
    }

    @Test
    void aZipMadeOnAMacRuns() {
        Project project = API.create(Project.named("mac")
                .file("load.job", "type=command\ncommand=./run.sh")
                .executable("run.sh", "#!/bin/sh\necho ok\n")
                .file(".DS_Store", new byte[] {0, 0, 0, 1, 'B', 'u', 'd', '1'})
                .file("__MACOSX/._load.job", new byte[] {0, 5, 22, 7, 0, 2, 0, 0, -1}));

        assertThat(flowsOf(project)).containsExactly("load");
        assertThat(API.run(project, "load").succeeds().logLines("load")).contains("ok");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../escaped.job", "..\\escaped.job"})
    void anEntryOutsideTheProjectIsRefusedAndThePreviousVersionStands(String entry) {
        Project project = API.create(Project.named("escape").script("load", "echo first"));

        assertThatThrownBy(
                        () -> API.upload(project.script("load", "echo second").file(entry, "type=noop")))
                .isInstanceOf(HttpClientErrorException.UnprocessableContent.class)
                .hasMessageContaining("escaped.job");

        assertThat(API.run(project, "load").succeeds().logLines("load")).contains("first");
    }

    @Test
    void aLiveRunKeepsItsVersionThroughLaterUploads() {
        Project project = API.create(Project.named("live")
                .script("a", ledger.write("a") + ledger.waitAt("uploads"))
                .script("b", "cat v.txt", "dependencies=a")
                .file("v.txt", "one\n"));
        Run live = API.run(project, "b");
        ledger.awaitEntry("a");

        supersede(project.file("v.txt", "two\n"));
        ledger.open("uploads");

        assertThat(live.succeeds().logLines("b")).contains("one");
        assertThat(API.run(project, "b").succeeds().logLines("b")).contains("two");
    }

    @Test
    void aQueuedRunKeepsAVersionThatNoExecutorHasFetchedYet() {
        Project project = API.create(Project.named("cold").script("a", "echo one"));
        Run queued;
        API.put(new Dispatch(true), "/dispatch");
        try {
            queued = API.run(project, "a");
            supersede(project.script("a", "echo two"));
            assertThat(queued.view().status()).isEqualTo(Status.QUEUED);
        } finally {
            API.put(new Dispatch(false), "/dispatch");
        }

        assertThat(queued.succeeds().logLines("a")).contains("one");
    }

    /** Uploads more versions than are kept, and waits until the first of them has been cleaned up. */
    private static void supersede(Project project) {
        for (int upload = 0; upload < VERSIONS_KEPT + 2; upload++) {
            API.upload(project);
        }
        assertThat(await("the clean-up").until(() -> versionsOf(project), kept -> !kept.contains(2)))
                .contains(1);
    }

    @Test
    void aRunSubmittedAmidUploadsTakesGraphPropertiesAndFilesFromOneVersion() {
        Project project = API.create(asVersion(Project.named("racing"), 1));
        var uploads = CompletableFuture.runAsync(
                () -> IntStream.rangeClosed(2, 8).forEach(version -> API.upload(asVersion(project, version))));
        var runs = new ArrayList<Run>();
        while (!uploads.isDone()) {
            runs.add(API.run(project, "end").succeeds());
        }
        uploads.join();

        assertThat(runs).isNotEmpty().allSatisfy(run -> {
            int version = run.view().version();
            assertThat(run.statuses()).hasSize(version + 1);
            assertThat(run.logLines("end")).contains("property %1$s, file %1$s".formatted(version));
        });
    }

    /** Version n has n jobs before its last. */
    private static Project asVersion(Project project, int n) {
        return project.file("step" + n + ".job", "type=noop\n" + (n > 1 ? "dependencies=step" + (n - 1) : ""))
                .script("end", "echo property $N, file " + n, "env.N=" + n, "dependencies=step" + n);
    }

    @Test
    void aGraphWithMorePathsThanCouldEverBeWalkedLoadsAndRuns() {
        Project project = Project.named("dense").file("end.job", "type=noop\ndependencies=" + layer(30));
        for (int depth = 1; depth <= 30; depth++) {
            for (String job : layer(depth).split(",", -1)) {
                project.file(job + ".job", "type=noop\n" + (depth > 1 ? "dependencies=" + layer(depth - 1) : ""));
            }
        }
        API.create(project);

        var graph = API.ajax("/manager", Map.of("ajax", "fetchflowgraph", "project", project.name(), "flow", "end"));
        List<NodeView> nodes = API.run(project, "end").succeeds().nodes();

        assertThat(graph.get("nodes")
                        .valueStream()
                        .mapToInt(node -> node.path("in").size())
                        .sum())
                .isEqualTo(2_910);
        assertThat(nodes).hasSize(301).allMatch(node -> node.status() == Status.SUCCEEDED && node.attempt() == 0);
    }

    private static String layer(int depth) {
        return IntStream.range(0, 10).mapToObj(i -> "n" + depth + "_" + i).collect(joining(","));
    }

    private static List<String> flowsOf(Project project) {
        return List.of(API.get(FlowView[].class, "/projects/{project}/flows", project.name())).stream()
                .map(FlowView::id)
                .toList();
    }

    private static List<Integer> versionsOf(Project project) {
        return API.get(JsonNode.class, "/projects/{project}/versions", project.name()).findValues("number").stream()
                .map(JsonNode::asInt)
                .toList();
    }
}
