package dev.sluice.connectors.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The little JSON that a child needs, without the start-up time of a data binder. */
public final class Json {
    public static final String NO_OUTPUTS = "{}";

    /** The most that an executor takes, unless it is set otherwise. */
    public static final int MOST_OUTPUT_BYTES = 1 << 20;

    /** Loaded only by a call that has something to say. */
    private static final class Jackson {
        static final JsonFactory FACTORY = new JsonFactory();
    }

    /** A value that is JSON already. */
    public record Raw(String json) {}

    private Json() {}

    /** @param value maps, lists and nulls; all else is written as its text */
    public static String of(@Nullable Object value) {
        var text = new StringWriter();
        try (JsonGenerator json = Jackson.FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(value, json);
        }
        return text.toString();
    }

    /** The outputs of a connection's test. */
    public static String message(String text) {
        return of(Map.of("message", text));
    }

    public static int size(String json) {
        return json.getBytes(UTF_8).length;
    }

    public static JsonParser parser(String json) {
        return Jackson.FACTORY.createParser(ObjectReadContext.empty(), json);
    }

    private static void write(@Nullable Object value, JsonGenerator json) {
        if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            members.forEach((name, member) -> write(member, json.writeName(name.toString())));
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            items.forEach(item -> write(item, json));
            json.writeEndArray();
        } else if (value instanceof Raw raw) {
            json.writeRawValue(raw.json());
        } else if (value instanceof JsonParser structure) {
            json.copyCurrentStructureExact(structure);
        } else {
            json.writeString(Objects.toString(value, null));
        }
    }
}
