package dev.sluice.flow.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Layer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest {

    private static final Layer VARIABLES =
            Variables.layer(Map.of("host_eu", "a", "host_us", "b", "odd", "$(1 + 1) ${stage}", "other", "c"));

    @Test
    void aJobTakesAlongOnlyThoseThatItMayMean() {
        JobSpec job = trimmed(Map.of("stage", "eu", "command", "${var.host_${stage}} ${var.odd}"));

        assertThat(job.layers().get(0).values()).containsOnlyKeys("var.host_eu", "var.host_us", "var.odd");
        assertThat(JobProperties.of(job.layers()).get("command")).isEqualTo("a $(1 + 1) ${stage}");
    }

    @Test
    void aProjectsOwnKeyWins() {
        JobSpec job = trimmed(Map.of("var.other", "own", "command", "${var.other}"));

        assertThat(JobProperties.of(job.layers()).get("command")).isEqualTo("own");
    }

    private static JobSpec trimmed(Map<String, String> keys) {
        return new JobSpec("load", "command", "daily", "", List.of(VARIABLES, Layer.of("job", keys)))
                .withoutUnusedVariables();
    }
}
