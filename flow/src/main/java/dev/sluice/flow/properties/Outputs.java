package dev.sluice.flow.properties;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * What a job wrote to its output file: one JSON object, whose values become text.
 *
 * @param problem for a person: what was wrong with the file. The job still succeeds.
 */
public record Outputs(Map<String, String> values, @Nullable String problem) {

    /** A list or an object is also given as JSON, under its key with this at the end. */
    public static final String JSON = ".json";

    private static final JsonFactory FACTORY = new JsonFactory();

    /** Reads the content of an output file. A blank one holds no outputs. */
    public static Outputs parse(byte[] content) {
        String text = new String(content, UTF_8).replaceFirst("^\uFEFF", "").strip();
        if (text.isEmpty()) {
            return new Outputs(Map.of(), null);
        }
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return discarded("it is not a JSON object");
            }
            var values = new LinkedHashMap<String, String>();
            for (String key = json.nextName(); key != null; key = json.nextName()) {
                if (json.nextToken() == JsonToken.VALUE_NULL) {
                    return discarded("the value of '%s' is null".formatted(key));
                }
                boolean isScalar = json.currentToken().isScalarValue();
                String value = isScalar ? render(json) : Lists.textOf(json);
                values.put(StorableText.of(key), isScalar ? StorableText.of(value) : render(value));
                if (!isScalar) {
                    values.putIfAbsent(StorableText.of(key) + JSON, value);
                }
            }
            boolean whole = json.currentLocation().getCharOffset() >= text.length();
            return new Outputs(values, whole ? null : problem("What follows the first JSON object was ignored"));
        } catch (JacksonException e) {
            return discarded("it is not valid JSON (%s)".formatted(e.getOriginalMessage()));
        }
    }

    /** Whether the first is the JSON of a list or an object that was put out as the second. */
    public static boolean isJsonOf(String json, String value) {
        try {
            return (json.startsWith("[") || json.startsWith("{"))
                    && render(json).equals(value);
        } catch (JacksonException e) {
            return false;
        }
    }

    private static String render(String text) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            json.nextToken();
            return StorableText.of(render(json));
        }
    }

    /** Renders as Java's collections do. The parser limits the nesting, and with it this recursion. */
    private static String render(JsonParser json) {
        return switch (json.currentToken()) {
            case START_ARRAY -> {
                var items = new ArrayList<String>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(render(json));
                }
                yield items.toString();
            }
            case START_OBJECT -> {
                var members = new LinkedHashMap<String, String>();
                for (String key = json.nextName(); key != null; key = json.nextName()) {
                    json.nextToken();
                    members.put(key, render(json));
                }
                yield members.toString();
            }
            case VALUE_NUMBER_FLOAT -> Double.toString(json.getDoubleValue());
            default -> json.getString();
        };
    }

    private static Outputs discarded(String why) {
        return new Outputs(Map.of(), problem("The output file was ignored, because " + why));
    }

    private static String problem(String what) {
        return StorableText.of(
                what + ". Fix: write one JSON object, such as {\"rows\": 42}, to $JOB_OUTPUT_PROP_FILE.");
    }
}
