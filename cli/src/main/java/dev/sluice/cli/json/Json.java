package dev.sluice.cli.json;

import dev.sluice.cli.terminal.Text;
import java.io.StringWriter;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Knows records, collections, maps by string, enums, numbers, flags, text and the values of {@link Binding}. Asked for
 * an {@code Object}, it gives maps and lists.
 */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private Json() {}

    /** @throws IllegalArgumentException if it is not JSON, or not of that type */
    public static <T> T read(byte[] json, Class<T> type) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
            return as(tree(parser, parser.nextToken()), type);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    /** Gives a type to a part of what was read as an {@code Object}. */
    public static <T> T as(@Nullable Object tree, Class<T> type) {
        Object value = Binding.bind(tree, type);
        if (value == null) {
            throw new IllegalArgumentException("there is no value");
        }
        return type.cast(value);
    }

    /** On one line. What JSON allows as it is but a terminal would obey is escaped, too. */
    public static String write(@Nullable Object value) {
        var text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(value, json);
        }
        var safe = new StringBuilder();
        for (char c : text.toString().toCharArray()) {
            if (Text.isControl(c)) {
                safe.append(String.format("\\u%04x", (int) c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    private static @Nullable Object tree(JsonParser parser, @Nullable JsonToken token) {
        if (token == JsonToken.START_OBJECT) {
            var members = new LinkedHashMap<String, @Nullable Object>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                members.put(name, tree(parser, parser.nextToken()));
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            var items = new ArrayList<@Nullable Object>();
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                items.add(tree(parser, next));
            }
            return items;
        }
        if (token == null || token == JsonToken.VALUE_NULL) {
            return null;
        }
        if (token.isNumeric()) {
            return parser.getNumberValueExact();
        }
        return token.isBoolean() ? (Object) parser.getBooleanValue() : parser.getString();
    }

    private static void write(@Nullable Object value, JsonGenerator json) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number) {
            json.writeNumber(new BigDecimal(number.toString()));
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item, json);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                write(member.getValue(), json.writeName(String.valueOf(member.getKey())));
            }
            json.writeEndObject();
        } else if (value instanceof Record fields) {
            json.writeStartObject();
            for (RecordComponent field : fields.getClass().getRecordComponents()) {
                write(Binding.valueOf(field, fields), json.writeName(field.getName()));
            }
            json.writeEndObject();
        } else {
            json.writeString(value instanceof Enum<?> constant ? constant.name() : value.toString());
        }
    }
}
