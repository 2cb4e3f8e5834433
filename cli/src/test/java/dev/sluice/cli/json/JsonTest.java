package dev.sluice.cli.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.backfill.BackfillPreview;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.capacity.PoolView;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class JsonTest {
    private static final JsonMapper JACKSON = new JsonMapper();

    @ParameterizedTest
    @ValueSource(
            classes = {
                RunView.class, NodeView.class, AttemptView.class, ScheduleView.class, BackfillView.class,
                        BackfillPreview.class,
                FlowGraph.class, ProjectView.class, VersionReport.class, ExecutorView.class, PoolView.class,
                        Identity.class
            })
    void aRecordWithEveryFieldSetIsReadAndWrittenAsTheServerDoes(Class<?> type) {
        byte[] json = JACKSON.writeValueAsBytes(sample(type));
        Object expected = JACKSON.readValue(json, type);

        assertThat(Json.read(json, type)).isEqualTo(expected);
        assertThat(JACKSON.readTree(Json.write(expected)))
                .isEqualTo(JACKSON.readTree(JACKSON.writeValueAsBytes(expected)));
    }

    @Test
    void aFieldThatOnlyOneSideKnowsDoesNoHarm() {
        assertThat(Json.read("{\"newer\": [1.5, {}], \"message\": \"hi\"}".getBytes(UTF_8), FlowLock.class))
                .isEqualTo(new FlowLock(false, "hi"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "null", "<html>", "[]", "{\"locked\": \"perhaps\"}", "{\"message\": [", "{\"message\": {}}"})
    void whatDoesNotFitIsRefused(String json) {
        assertThatThrownBy(() -> Json.read(json.getBytes(UTF_8), FlowLock.class))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void whatATerminalWouldObeyIsEscaped() {
        assertThat(Json.write("\u001b\u009b\u202e加")).isEqualToIgnoringCase("\"\\u001b\\u009b\\u202e加\"");
    }

    private static Object sample(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] of = generic.getActualTypeArguments();
            return of.length == 1 ? List.of(sample(of[0])) : Map.of(sample(of[0]), sample(of[1]));
        }
        Class<?> raw = (Class<?>) type;
        if (raw.isRecord()) {
            return Stream.of(raw.getRecordComponents())
                    .collect(Collectors.toMap(RecordComponent::getName, field -> sample(field.getGenericType())));
        }
        return raw.isEnum()
                ? raw.getEnumConstants()[0]
                : switch (raw.getSimpleName()) {
                    case "String" -> "a \"text\"";
                    case "boolean", "Boolean" -> true;
                    case "Instant" -> "2026-01-31T12:00:00.123Z";
                    case "Duration" -> "PT1H30M";
                    case "LocalDate" -> "2026-01-31";
                    case "ZoneId" -> "Asia/Tokyo";
                    case "BigDecimal" -> 0.1;
                    default -> 7;
                };
    }
}
