package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Sketch.flow;
import static dev.sluice.flow.engine.Sketch.job;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.plan.TriggerRule;
import dev.sluice.flow.properties.Outputs;
import dev.sluice.flow.properties.Property;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForEachTest {
    private final Scenario scenario = new Scenario();

    private static Scenario.Submitted write(Scenario.Submitted run, String job, String json) {
        return run.end(
                job, Outcome.SUCCEEDED, Outputs.parse(json.getBytes(UTF_8)).values());
    }

    @Test
    void eachItemOfAnOutputIsAJobAndAChildReadsAllResults() {
        var run = scenario.flow(
                        job("list"),
                        job("load").after("list").forEach("${list:parts}", null),
                        job("sum").after("load").with("all", "${load:rows}"))
                .submit();
        write(run, "list", "{\"parts\": [\"a, b\", \"${run.id}\", {\"table\": \"t\", \"keys\": [1]}]}");

        assertThat(run.atWork()).containsExactly("load[0]", "load[1]", "load[2]");
        assertThat(run.properties("load[0]").get("item")).isEqualTo("a, b");
        assertThat(run.properties("load[1]").expand("${item} ${item.index}")).isEqualTo("${run.id} 1");
        assertThat(run.properties("load[2]").expand("${item.table} ${item.keys}"))
                .isEqualTo("t [1]");

        write(run, "load[2]", "{\"rows\": [3, 4]}");
        write(run, "load[1]", "{}");
        write(run, "load[0]", "{\"rows\": \"say \\\"1\\\"\"}");

        assertThat(run.properties("sum").get("all")).isEqualTo("[\"say \\\"1\\\"\",[3,4]]");
        assertThat(run.succeed("sum").status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void itemsTakeTurnsInOrderAcrossARestartAndAFailure() {
        var run = scenario.flow(job("load").forEach("a, b, c, d", 2).with("retries", 1))
                .submit();
        assertThat(run.atWork()).containsExactly("load[0]", "load[1]");

        run.fail("load[0]");
        scenario.restart();
        assertThat(run.succeed("load[1]").atWork()).containsExactly("load[0]", "load[2]");

        run.fail("load[0]").succeed("load[2]", "load[3]");
        assertThat(run)
                .hasToString(
                        "FAILED: load=FAILED load[0]=FAILED load[1]=SUCCEEDED load[2]=SUCCEEDED load[3]=SUCCEEDED");
        assertThat(run.resume().atWork()).containsExactly("load[0]");
        assertThat(run.properties("load[0]").expand("${item} ${azkaban.job.attempt}"))
                .isEqualTo("a 2");
    }

    @Test
    void anEmbeddedFlowIsRepeatedWholeAndMayHoldAForEachOfItsOwn() {
        var run = scenario.flow(flow(
                                "region",
                                job("list"),
                                job("load").after("list").forEach("${list:parts}", null),
                                job("off"))
                        .forEach("${regions}", 1))
                .parameter("regions", "eu,us")
                .disabling("region:off")
                .submit();
        assertThat(run.atWork()).containsExactly("region[0]:list");
        assertThat(run.properties("region[0]:list").get("item")).isEqualTo("eu");

        write(run, "region[0]:list", "{\"parts\": [7]}");
        scenario.restart();
        assertThat(run.properties("region[0]:load[0]").get("item")).isEqualTo("7");
        assertThat(run.succeed("region[0]:load[0]").atWork()).containsExactly("region[1]:list");

        write(run, "region[1]:list", "{\"parts\": []}");
        assertThat(run.status()).isEqualTo(Status.SUCCEEDED);
        assertThat(run.state("region[1]:load").reason()).isEqualTo("its forEach list is empty");
    }

    @Test
    void aChildCountsEveryItemAsAParent() {
        var run = scenario.flow(
                        job("load").forEach("a,b,c", null),
                        job("first").after("load").rule(TriggerRule.ONE_SUCCESS),
                        job("strict").after("load"),
                        job("lenient").after("load").rule(TriggerRule.NONE_FAILED))
                .submit()
                .succeed("load[1]");
        assertThat(run.atWork()).contains("first");

        run.end("load[0]", Outcome.SKIPPED, Map.of()).succeed("load[2]");

        assertThat(run.state("strict").reason()).isEqualTo("it depends on load[0], which was skipped");
        assertThat(run.atWork()).contains("lenient");
    }

    @Test
    void aListPastTheLimitOrNoListFailsOnlyThatJob() {
        var run = scenario.flow(
                        job("other"),
                        job("many").forEach("${many}", null),
                        job("odd").forEach("[a, b]", null).rule(TriggerRule.ALWAYS))
                .parameter("many", "x,".repeat(98))
                .submit()
                .succeed("other");

        assertThat(run).hasToString("FAILED: other=SUCCEEDED many=FAILED odd=FAILED");
        assertThat(run.state("many").reason()).contains("98 items would give the run 101 jobs, past the limit of 100");
        assertThat(run.state("odd").reason()).startsWith("'[a, b]' is not a list");
    }

    @Test
    void aKillEndsTheItemsThatHaveNotHadTheirTurn() {
        var run = scenario.flow(job("load").forEach("a,b", 1)).submit().kill().end("load[0]", Outcome.KILLED, Map.of());

        assertThat(run).hasToString("KILLED: load=KILLED load[0]=KILLED load[1]=CANCELLED");
    }

    @Test
    void aPipelinedRunWaitsForAllItemsOfTheRunAhead() {
        var graph = Sketch.graph(job("load").forEach("${parts}", null));
        var first = scenario.flow(graph).parameter("parts", "a").submit();
        var second = scenario.flow(graph)
                .overlap(Overlap.PIPELINE_JOB)
                .parameter("parts", "b,a")
                .submit();
        assertThat(second.atWork()).isEmpty();

        first.succeed("load[0]");

        assertThat(second.atWork()).containsExactly("load[0]", "load[1]");
    }

    @Test
    void clearingItsSourceMakesTheListAgain() {
        var run = scenario.flow(
                        job("list"),
                        job("load").after("list").forEach("${parts}", null),
                        job("end").after("load"))
                .submit();
        write(run, "list", "{\"parts\": [\"a\", \"b\"]}")
                .succeed("load[0]", "load[1]", "end")
                .clear("list", true);
        scenario.restart();
        write(run, "list", "{\"parts\": [\"c\"]}");

        assertThat(run.properties("load[0]").expand("${item} ${azkaban.job.attempt}"))
                .isEqualTo("c 1");
        assertThat(run.state("load[1]").reason()).isEqualTo("it is no longer in the list");
        assertThat(run.succeed("load[0]", "end").status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aReferenceInAListThatIsWrittenOutIsPartOfOneItem() {
        String value = "a\", \"b\\";
        var run = scenario.flow(job("load").forEach("[\"${x}\", {\"table\": \"t ${x}\"}, 1.50]", null))
                .parameter("x", value)
                .submit();

        assertThat(run.atWork()).hasSize(3);
        assertThat(run.properties("load[0]").get("item")).isEqualTo(value);
        assertThat(run.properties("load[1]").get("item.table")).isEqualTo("t " + value);
        assertThat(run.properties("load[2]").get("item")).isEqualTo("1.50");
    }

    @Test
    void anOutputCalledItemDoesNotTakeThePlaceOfTheItem() {
        var run = scenario.flow(
                        job("fetch").forEach("a,b", null),
                        job("load").after("fetch").forEach("${fetch:item}", null))
                .submit()
                .output("fetch[0]", "item", "a.csv")
                .output("fetch[1]", "item", "b.csv");

        assertThat(run.properties("load[1]").get("item")).isEqualTo("b.csv");
    }

    @Test
    void aKeyOfAnOuterFlowKeepsThatFlowsItem() {
        var run = scenario.flow(flow("region", job("load").forEach("a,b", null).with("file", "${area}/${item}"))
                        .forEach("eu,us", null)
                        .with("area", "${item}-${item.index}"))
                .submit();

        assertThat(run.properties("region[1]:load[0]").get("file")).isEqualTo("us-1/a");
    }

    @Test
    void anItemGetsALargeSharedValueOnlyIfItRefersToIt() {
        String large = "x".repeat(5000);
        var run = scenario.flow(
                        job("list"),
                        job("load")
                                .after("list")
                                .forEach("${list:parts}", null)
                                .with("sluice.forEach", "${list:parts}")
                                .with("sql", "select :wanted, ${given}"),
                        job("plain").after("list"))
                .parameter("given", large)
                .parameter("other", large)
                .submit();
        write(run, "list", "{\"parts\": [\"a\", \"%s\"], \"wanted\": \"%s\", \"small\": 1}".formatted(large, large));

        assertThat(run.properties("load[0]").all())
                .filteredOn(property -> property.value().contains(large))
                .map(Property::key)
                .containsExactly("given", "sql", "wanted");
        assertThat(run.properties("load[0]").get("small")).isEqualTo("1");
        assertThat(run.properties("plain").get("parts")).contains(large);
    }

    @Test
    void aLongListFromAFileStaysBehindButOtherLongKeysDoNot() {
        String large = "x".repeat(5000);
        var run = scenario.flow(job("load")
                        .forEach("${parts}", null)
                        .with("parts", "a," + large)
                        .with("script", large))
                .submit();

        assertThat(run.properties("load[0]").all())
                .filteredOn(property -> property.value().contains(large))
                .map(Property::key)
                .containsExactly("script");
    }

    @Test
    void aFailureStopsItsOwnItemAndLeavesTheOthersTheirJobsAndRetries() {
        var run = scenario.flow(
                        flow("region", job("a"), job("b"), job("c").after("b").with("retries", 1))
                                .forEach("eu,us", 1))
                .submit()
                .fail("region[0]:a")
                .succeed("region[0]:b", "region[1]:a", "region[1]:b")
                .fail("region[1]:c")
                .succeed("region[1]:c");

        assertThat(run.status("region[0]:c")).isEqualTo(Status.CANCELLED);
        assertThat(run.status("region[1]")).isEqualTo(Status.SUCCEEDED);
        assertThat(run.status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aNodeThatANewerVersionNoLongerRepeatsCountsItself() {
        var run = scenario.flow(job("load").forEach("a", null), job("next").after("load"))
                .on(FailureAction.FINISH_POSSIBLE)
                .submit()
                .fail("load[0]")
                .resume(Sketch.graph(job("load"), job("next").after("load")))
                .fail("load");

        assertThat(run).hasToString("FAILED: load=FAILED next=CANCELLED");
    }

    @Test
    void aJobThatANewerVersionRepeatsKeepsItsFailedAttempt() {
        var run = scenario.flow(job("load"))
                .submit()
                .fail("load")
                .resume(Sketch.graph(job("load").forEach("a", null)));

        assertThat(run.state("load").attempt()).isEqualTo(1);
        assertThat(run.succeed("load[0]").status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void theResultsOfAnInnerForEachAreListsInTheOuterList() {
        var run = scenario.flow(
                        flow("region", job("load").forEach("a", null)).forEach("eu,us", null),
                        job("sum").after("region"))
                .submit()
                .output("region[0]:load[0]", "rows", "1")
                .output("region[1]:load[0]", "rows", "2");

        assertThat(run.properties("sum").get("rows")).isEqualTo("[[\"1\"],[\"2\"]]");
    }
}
