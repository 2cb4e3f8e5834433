package dev.sluice.flow.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.properties.Layer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class Flow1Test extends LoaderScenario {
    private static final String NOOP = "type=noop\n";

    @Test
    void eachEndJobAndRootNodeDefinesAFlowOfItsAncestors() {
        ProjectPlan plan = plan(
                "a.job", NOOP,
                "half.job", NOOP + "dependencies=a\nroot.node=TRUE",
                "x/left.job", NOOP + "dependencies= half ,,a, half,",
                "y/right.job", NOOP + "dependencies=a");

        assertThat(plan.flows()).containsOnlyKeys("half", "left", "right");
        assertThat(shape(plan, "left")).containsExactly("a", "half<a", "left<half,a");
        assertThat(shape(plan, "right")).containsExactly("a", "right<a");
    }

    @Test
    void theTutorialProjectLoadsAsTyped() {
        ProjectPlan plan = plan(
                "Test.job", "Type=command\nCommand=echo one\nCommand.1=echo two",
                "Start.job", "Type=command \nCommand=echo start",
                "Sleep.job", "Type=command\nDependencies=test, start\nCommand=sleep 1",
                "Finish.job", "Type=command\nDependencies=sleep\nCommand=echo done");

        assertThat(shape(plan, "Finish")).containsExactly("Finish<Sleep", "Sleep<Test,Start", "Start", "Test");
        assertThat(node(plan, "Test").properties())
                .isEqualTo(Map.of("type", "command", "command", "echo one", "command.1", "echo two"));
        assertThat(node(plan, "Start").type()).isEqualTo("command");
    }

    @Test
    void anAuthorsOwnVariableKeepsItsCase() {
        ProjectPlan plan = plan(
                "all.properties", "type=command",
                "a.job", "Type=daily\nCONDITION=x = 1\ncommand=echo ${CONDITION}");

        assertThat(node(plan, "a").type()).isEqualTo("command");
        assertThat(node(plan, "a").condition()).isNull();
        assertThat(node(plan, "a").properties()).containsOnlyKeys("Type", "CONDITION", "command");
    }

    @Test
    void aKeyThatOnlyLooksLikeDependenciesGetsAWarning() {
        assertThat(warnings("a.job", NOOP + "Dependencies=b", "b.job", NOOP + "dependsOn=a"))
                .containsExactly(
                        "a.job:2: warning: the key 'Dependencies' has no effect. Fix: did you mean 'dependencies'?",
                        "b.job:2: warning: the key 'dependsOn' has no effect. Fix: did you mean 'dependencies'?");
    }

    @Test
    void aNameInAnotherCaseHasToFitOneJobOnly() {
        assertThat(errors("x/load.job", NOOP, "y/LOAD.job", NOOP, "z.job", NOOP + "dependencies=LOAD,Load"))
                .containsExactly("z.job:2: there is no job named 'Load' in this project. Fix: did you mean 'load'?");
    }

    @Test
    void aJobInheritsFromItsOwnFolderAndThoseAbove() {
        ProjectPlan plan = plan(
                "z.properties", "type=command\ncommand=true",
                "etl/b.properties", "type=noop\ncondition=all_done",
                "etl/a.properties", "type=javaprocess\ndependencies=first",
                "etl/deep/er/load.job", "",
                "other/first.job", "");

        assertThat(node(plan, "load"))
                .isEqualTo(new NodePlan(
                        "load",
                        "noop",
                        List.of(1),
                        "all_done",
                        null,
                        "etl/deep/er",
                        Map.of(),
                        "etl/deep/er/load.job",
                        1,
                        NodeRules.NONE));
        assertThat(node(plan, "first").type()).isEqualTo("command");
        assertThat(plan.inheritedIn("etl/deep/er"))
                .extracting(Layer::source)
                .containsExactly("z.properties", "etl/a.properties", "etl/b.properties");
    }

    @Test
    void aFlowIsEmbeddedAsOftenAsItIsNamed() {
        ProjectPlan plan = plan(
                "work.job", "type=command\ncommand=echo ${region}",
                "eu.job", "type=flow\nflow.name=work \nregion=eu",
                "us.job", "type=flow\nflow.name=Work\nregion=us\ndependencies=eu");

        assertThat(plan.flows()).containsOnlyKeys("us", "work");
        assertThat(shape(plan, "us")).containsExactly("eu", "us<eu", "eu:work", "us:work");
    }

    @Test
    void aFlowTakesItsSettingsFromTheJobThatNamesIt() {
        ProjectPlan plan = plan(
                "param_override.properties", "param.override.day=monday\nnotify.emails=All@example.org",
                "a.job", NOOP + "failure.emails=inner@example.org",
                "end.job", NOOP + "dependencies=a\nfailure.emails=ops@example.org, ,\nfailure.action=cancel_all");

        FlowPlan flow = plan.flow("end").orElseThrow();
        assertThat(flow.parameters()).isEqualTo(Map.of("day", "monday"));
        assertThat(flow.successEmails()).containsExactly("all@example.org");
        assertThat(flow.failureEmails()).containsExactly("ops@example.org", "all@example.org");
        assertThat(flow.failureAction()).isEqualTo(FailureAction.CANCEL_IMMEDIATELY);
    }

    @Test
    void linesAreCountedThroughCommentsContinuationsAndEveryLineEnd() {
        String job = "# one \\\r\n\r\n! three\rtype : noop\nlong=a \\\n  # not a comment \\\n  c\npath=C:\\\\\n"
                + "dependencies gone";

        assertThat(errors("a.job", job)).singleElement().asString().startsWith("a.job:9: there is no job named 'gone'");
    }

    @Test
    void utf8IsReadAsSuchWithOrWithoutAByteOrderMark() {
        ProjectPlan plan =
                plan("清洗.job", "\uFEFFtype=command\r\ncommand=echo 地理位置表\r\n", "报表.job", NOOP + "dependencies=清洗");

        assertThat(shape(plan, "报表")).containsExactly("报表<清洗", "清洗");
        assertThat(node(plan, "清洗").properties()).containsEntry("command", "echo 地理位置表");
    }

    @Test
    void otherEncodingsAreReadAsLatin1OrByTheirByteOrderMark() {
        String job = NOOP + "name=café";
        LoadedProject loaded =
                load(Zips.of().file("a.job", job.getBytes(ISO_8859_1)).file("b.job", job.getBytes(UTF_16)));

        assertThat(loaded.plan().nodes())
                .extracting(node -> node.properties().get("name"))
                .containsExactly("café", "café");
        assertThat(messages(loaded.problems()))
                .singleElement()
                .asString()
                .startsWith("a.job:2: warning: the file is not UTF-8");
    }

    @Test
    void litterFromFinderAndEditorsIsPassedOver() {
        ProjectPlan plan = plan(
                "jobs\\load.job", NOOP,
                "__MACOSX/._load.job", "\0\5",
                ".project", "<projectDescription/>",
                "old.job.bak", "",
                ".hidden/seen.job", NOOP);

        assertThat(plan.flows()).containsOnlyKeys("load", "seen");
        assertThat(node(plan, "load").folder()).isEqualTo("jobs");
    }

    @Test
    void everyProblemIsReportedAtOnce() {
        assertThat(errors(
                        "ROOT.job", NOOP,
                        "bare.job", "command=true",
                        "escape.job", NOOP + "dir=C:\\users",
                        "load.job", NOOP + "dependencies=escape",
                        "nul.job", NOOP + "a=\\u0000\nb=\\uD800",
                        "old/load.job", NOOP,
                        "pooled.job", NOOP + "sluice.priority=high",
                        "self.job", NOOP + "dependencies=self",
                        "typo.job", NOOP + "\ndependencies=laod, bare.job"))
                .containsExactly(
                        "ROOT.job:1: the name ROOT is reserved for the flow itself. Fix: pick another name.",
                        "bare.job:1: the job 'bare' has no type. Fix: add a line such as type=command.",
                        "escape.job:2: \\u is not followed by four hexadecimal digits. Fix: write each backslash twice, as in C:\\\\users.",
                        "nul.job:2: this holds a NUL character or half of a surrogate pair. Fix: remove it, and save the file as UTF-8.",
                        "nul.job:3: this holds a NUL character or half of a surrogate pair. Fix: remove it, and save the file as UTF-8.",
                        "old/load.job:1: there is already a job named 'load', at load.job:1. Fix: rename one of them.",
                        "pooled.job:2: priority is 'high', which is not a whole number. Fix: write it like 10 or -1.",
                        "self.job:2: 'self' depends on itself. Fix: remove that dependency.",
                        "typo.job:3: there is no job named 'bare.job' in this project. Fix: did you mean 'bare'?",
                        "typo.job:3: there is no job named 'laod' in this project. Fix: did you mean 'load'?");
    }

    @Test
    void aCycleIsRefusedInsideAndOutsideAFlow() {
        assertThat(errors(
                        "a.job", NOOP + "dependencies=start,b",
                        "b.job", NOOP + "dependencies=a",
                        "end.job", NOOP + "dependencies=b",
                        "start.job", NOOP,
                        "x.job", NOOP + "dependencies=y",
                        "y.job", NOOP + "dependencies=x"))
                .containsExactly(
                        "a.job:2: jobs depend on each other in a cycle: a -> b -> a. Fix: remove one of these dependencies.",
                        "x.job:2: jobs depend on each other in a cycle: x -> y -> x. Fix: remove one of these dependencies.");
    }

    @Test
    void brokenEmbeddingIsRefused() {
        assertThat(errors(
                        "a.job", "type=flow",
                        "b.job", "type=flow\nflow.name=absent",
                        "c.job", "type=flow\nflow.name=inner",
                        "f.job", "type=flow\nflow.name=g",
                        "g.job", NOOP + "dependencies=inner",
                        "inner.job", "type=flow\nflow.name=f"))
                .satisfiesExactly(
                        error -> assertThat(error).startsWith("a.job:1: a job of type flow has no flow.name"),
                        error -> assertThat(error).startsWith("b.job:2: there is no flow named 'absent'"),
                        error -> assertThat(error).startsWith("c.job:2:").endsWith("add root.node=true to inner.job."),
                        error -> assertThat(error)
                                .startsWith("f.job:2: a flow is embedded in itself: f -> g -> inner -> f"));
    }

    @Test
    void aProjectWithNoFlowIsRefused() {
        assertThat(errors("load.JOB", NOOP)).singleElement().asString().startsWith("the project has no flow");
        assertThat(errors()).singleElement().asString().startsWith("the project has no flow");
    }

    @Test
    void aFaultOfTheArchiveIsAProblemLikeAnyOther() {
        assertThat(errors("..\\x.job", NOOP))
                .singleElement()
                .asString()
                .startsWith("..\\x.job: this entry points outside");
    }

    @Test
    void theOrderOfTheZipDoesNotChangeThePlan() {
        assertThat(plan("b.job", NOOP + "y=1\nx=2", "a.job", NOOP))
                .hasToString(plan("a.job", NOOP, "b.job", NOOP + "y=1\nx=2").toString());
    }
}
