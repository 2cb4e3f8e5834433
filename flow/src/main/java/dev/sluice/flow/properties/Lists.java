package dev.sluice.flow.properties;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Lists in a property's value. Every item is text; one that is itself a list or an object is its JSON. */
public final class Lists {
    private static final JsonFactory JSON = new JsonFactory();

    private Lists() {}

    /**
     * Reads a JSON array, or else items with commas or line ends between them.
     *
     * @throws PropertyException if it begins as JSON and is not an array
     */
    public static List<String> parse(String value) {
        String text = value.strip();
        if (!text.startsWith("[") && !text.startsWith("{")) {
            return Arrays.stream(text.split("[,\r\n]", -1))
                    .map(String::strip)
                    .filter(item -> !item.isEmpty())
                    .toList();
        }
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), text)) {
            if (json.nextToken() != JsonToken.START_ARRAY) {
                throw notAList(text);
            }
            var items = new ArrayList<String>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(textOf(json));
            }
            if (json.nextToken() != null) {
                throw notAList(text);
            }
            return items;
        } catch (JacksonException e) {
            throw notAList(text);
        }
    }

    /** The JSON array with each string in it replaced, at any depth; empty if it is no JSON array. */
    public static Optional<String> withTexts(String array, UnaryOperator<String> replace) {
        if (!array.strip().startsWith("[")) {
            return Optional.empty();
        }
        var text = new StringWriter();
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), array);
                JsonGenerator copy = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            while (json.nextToken() != null) {
                if (json.currentToken() == JsonToken.VALUE_STRING) {
                    copy.writeString(replace.apply(json.getString()));
                } else if (json.currentToken().isNumeric()) {
                    copy.writeNumber(json.getString());
                } else {
                    copy.copyCurrentEvent(json);
                }
            }
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
        return Optional.of(text.toString());
    }

    /** The members of an item that is a JSON object; none for any other. */
    public static Map<String, String> membersOf(String item) {
        var members = new LinkedHashMap<String, String>();
        if (item.startsWith("{")) {
            try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), item)) {
                json.nextToken();
                for (String key = json.nextName(); key != null; key = json.nextName()) {
                    json.nextToken();
                    members.put(StorableText.of(key), textOf(json));
                }
            } catch (JacksonException onlyText) {
                return Map.of();
            }
        }
        return members;
    }

    public static String toJson(List<String> items) {
        var text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeArray(items.toArray(String[]::new), 0, items.size());
        }
        return text.toString();
    }

    /** The text as a JSON string. */
    public static String quote(String text) {
        String list = toJson(List.of(text));
        return list.substring(1, list.length() - 1);
    }

    /** Reads the value that the parser is at. */
    static String textOf(JsonParser json) {
        if (json.currentToken().isScalarValue()) {
            return StorableText.of(json.getString());
        }
        var text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            copy.copyCurrentStructureExact(json);
        }
        return StorableText.of(text.toString());
    }

    private static PropertyException notAList(String text) {
        return new PropertyException(
                "'%s' is not a list".formatted(StringUtils.abbreviate(text, 80)),
                "write a JSON array such as [\"a\", \"b\"], or a, b without brackets");
    }
}
