package dev.sluice.scheduler.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.properties.Outputs;
import dev.sluice.flow.properties.StorableText;
import dev.sluice.platform.problem.ApiException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Turns what an event carries into outputs, as a job would have written them. A field that is null is left out. */
@Component
final class EventData {
    private static final JsonMapper JSON = JsonMapper.shared();

    private final long limit;

    EventData(@Value("${sluice.limits.event-size:256KB}") DataSize limit) {
        this.limit = limit.toBytes();
    }

    Map<String, String> ofRequest(Map<String, @Nullable Object> data) {
        var fields = new LinkedHashMap<>(data);
        fields.values().removeIf(Objects::isNull);
        byte[] json = JSON.writeValueAsBytes(fields);
        if (json.length > limit) {
            throw new ApiException(ErrorCode.TOO_LARGE, "The event's data " + overLimit(json) + ".");
        }
        return Outputs.parse(json).values();
    }

    /**
     * Whoever writes to a topic has no say in the project, so names with a dot are left out: as outputs, keys such as
     * {@code env.PATH} would decide how later jobs run.
     */
    Outputs ofRecord(byte[] value) {
        if (value.length > limit) {
            return new Outputs(Map.of(), "it gives no outputs, as its value " + overLimit(value));
        }
        ObjectNode object = asObject(value);
        if (object == null) {
            return new Outputs(Map.of("value", StorableText.of(new String(value, UTF_8))), null);
        }
        object.properties()
                .removeIf(field -> field.getValue().isNull() || field.getKey().contains("."));
        return Outputs.parse(JSON.writeValueAsBytes(object));
    }

    private static @Nullable ObjectNode asObject(byte[] value) {
        try {
            return JSON.readTree(value) instanceof ObjectNode object ? object : null;
        } catch (JacksonException notJson) {
            return null;
        }
    }

    private String overLimit(byte[] data) {
        return "takes %d bytes, over the limit of %d (sluice.limits.event-size)".formatted(data.length, limit);
    }
}
