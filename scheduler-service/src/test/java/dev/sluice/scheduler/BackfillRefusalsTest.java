package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackfillRefusalsTest extends BackfillScenario {

    @Test
    void aFlowThatShowsNoUseOfTheDateNeedsAParameterThatDoesOrForce() {
        uploadScheduled(running("load $(date +%F) ${run.id}"));

        assertThat(refused(Map.of())).startsWith("DATE_NOT_USED").contains("--force", "SLUICE_RUN_DATE");
        assertThat(preview(1, 3, Map.of("force", true)).runs()).isEqualTo(3);
        var dated = Map.of("run", Map.of("parameters", Map.of("dt", "${run.date|yyyyMMdd}")));
        assertThat(preview(1, 3, dated).runs()).isEqualTo(3);
        assertThat(runs("project=" + project)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"forEach: ['${run.date|-1d}', '${run.date}']", "onlyIf: '${run.date|d} == 1'"})
    void aDateInARuleCountsAsUseOfTheDate(String rule) {
        uploadScheduled("nodes: [{name: a, type: noop, " + rule + "}]\n");

        assertThat(preview(1, 3, Map.of()).runs()).isEqualTo(3);
    }

    @Test
    void azkabansWaysOfTellingTheDayCountAsUseOfTheDate() {
        uploadScheduled(LOAD);
        for (String command : List.of(
                "load ${azkaban.flow.start.day}",
                "load $(new(\"org.joda.time.DateTime\").minusDays(1).toString(\"yyyyMMdd\"))",
                "sh -c \"load $SLUICE_RUN_INTERVAL_START\"")) {
            upload(running(command));

            assertThat(preview(1, 3, Map.of()).runs()).as(command).isEqualTo(3);
        }
    }

    @Test
    void aRangeThatCannotBeRunIsRefusedWithTheCause() {
        uploadScheduled(LOAD);

        assertThat(refused(Map.of("from", "06/01/2027")))
                .startsWith("INVALID_TIMING")
                .contains("could be confused");
        assertThat(refused(Map.of("from", "2027-06-09"))).contains("ends before it begins");
        assertThat(refused(Map.of("from", "2027-06-30", "to", "2027-07-09"))).contains("due at 2027-07-01 00:00");
        assertThat(refused(Map.of("from", "2027-06-01 01:00", "to", "2027-06-01")))
                .contains("no logical date");
        assertThat(refused(Map.of("only", List.of("lode")))).startsWith("JOB_NOT_FOUND");
        assertThat(refused(Map.of("run", Map.of("maxActiveRuns", 0)))).contains("from 1 to 1000");
    }

    @Test
    void moreThanAHundredThousandRunsAreRefused() {
        upload(LOAD);
        schedule("often", "* * * * * ?", Map.of());

        assertThat(refused(Map.of("from", "1990-01-01")))
                .startsWith("TOO_LARGE")
                .contains("sluice.limits.backfill-runs");
        assertThat(refused(Map.of("to", "2027-06-02 03:46:40"))).startsWith("TOO_LARGE");
        assertThat(preview(1, 2, Map.of("to", "2027-06-02 03:46:39")).runs()).isEqualTo(100_000);
    }

    @Test
    void theScheduleHasToBeThereAndBeTheOnlyOneOrNamed() {
        upload(LOAD);
        assertThat(refused(Map.of())).startsWith("SCHEDULE_NOT_FOUND");

        schedule("eu", "@daily", Map.of());
        schedule("us", "@daily", Map.of());
        assertThat(refused(Map.of())).contains("several schedules", "eu, us");
        assertThat(refused(Map.of("schedule", "asia"))).contains("no schedule 'asia'", "eu, us");
    }

    @Test
    void aFlowThatDependsOnItsPastCannotGoBackwards() {
        uploadScheduled(LOAD.replace("type:", "dependsOnPast: true, type:"));

        assertThat(refused(Map.of("reverse", true))).contains("dependsOnPast");
    }

    @Test
    void twoBackfillsCannotWorkOnTheSameDates() {
        uploadScheduled(LOAD);
        long earlier = backfill(3, 5, Map.of());

        assertThat(refused(Map.of())).startsWith("CONFLICT").contains("Backfill " + earlier);
        assertThat(backfill(1, 2, Map.of())).isGreaterThan(earlier);
    }

    private String refused(Map<String, ?> options) {
        return refusal(() -> backfill(1, 3, options));
    }

    private static String running(String command) {
        return LOAD.replace("load ${run.date}", command);
    }
}
