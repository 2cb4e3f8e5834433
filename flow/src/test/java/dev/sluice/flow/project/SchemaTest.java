package dev.sluice.flow.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sluice.flow.plan.TriggerRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SchemaTest extends LoaderScenario {
    private static final JsonNode DOCUMENT =
            JsonMapper.shared().readTree(ProjectLoader.class.getResourceAsStream("flow.schema.json"));
    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(DOCUMENT);

    private static Set<String> keysOf(String definition) {
        return new TreeSet<>(DOCUMENT.at(definition + "/properties").propertyNames());
    }

    @Test
    void itHasTheKeysThatTheLoaderReads() {
        Set<String> fileAndNode = keysOf("");
        fileAndNode.addAll(keysOf("/definitions/node"));

        assertThat(fileAndNode).containsExactlyInAnyOrderElementsOf(Flow2Reader.KEYS);
        assertThat(keysOf("/definitions/schedule")).containsExactlyInAnyOrderElementsOf(ScheduleReader.KEYS);
        assertThat(keysOf("/definitions/param")).containsExactlyInAnyOrderElementsOf(ParamsReader.KEYS);
        assertThat(keysOf("/properties/alerts")).containsExactlyInAnyOrderElementsOf(RulesReader.ALERTS);
        assertThat(DOCUMENT.at("/definitions/node/properties/triggerRule/enum")
                        .valueStream()
                        .map(JsonNode::asString))
                .containsExactlyElementsOf(
                        Stream.of(TriggerRule.values()).map(TriggerRule::key).toList());
    }

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("../examples"))) {
            return files.filter(file -> file.toString().endsWith(".flow")).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void everyExampleIsValid(Path flow) throws IOException {
        assertThat(SCHEMA.validate(Files.readString(flow), InputFormat.YAML)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nodes: [{name: a}]",
                "nodes: [{name: a, type: noop, depends: [b]}]",
                "nodes: [{name: a, type: noop, triggerRule: any}]",
                "nodes: [{name: a, type: noop, concurrency: 2}]",
                "nodes: [{name: a, type: noop, forEach: [{keys: [b, c]}]}]",
                "nodes: [{name: a, type: flow}]",
                "{pool: dwh, nodes: [{name: a, type: noop}]}",
                "{schedules: [{name: a}], nodes: [{name: a, type: noop}]}",
                "{params: {a: {kind: date}}, nodes: [{name: a, type: noop}]}"
            })
    void itRefusesWhatTheLoaderRefuses(String flow) {
        assertThat(errors("f.flow", flow)).isNotEmpty();
        assertThat(SCHEMA.validate(flow, InputFormat.YAML)).isNotEmpty();
    }
}
