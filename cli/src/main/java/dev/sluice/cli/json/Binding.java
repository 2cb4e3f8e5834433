package dev.sluice.cli.json;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes records from maps and lists. A field that only the JSON has is ignored: the server may be newer. */
final class Binding {
    private record Shape(RecordComponent[] fields, Constructor<?> constructor) {}

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            RecordComponent[] fields = type.getRecordComponents();
            var types = new Class<?>[fields.length];
            for (int i = 0; i < fields.length; i++) {
                types[i] = fields[i].getType();
            }
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(types);
                constructor.setAccessible(true);
                return new Shape(fields, constructor);
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private Binding() {}

    static @Nullable Object bind(@Nullable Object tree, Type type) {
        Class<?> raw = (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
        if (tree == null) {
            return raw.isPrimitive() ? Array.get(Array.newInstance(raw, 1), 0) : null;
        }
        if (type instanceof ParameterizedType generic) {
            return bindAll(tree, raw, generic.getActualTypeArguments());
        }
        if (raw.isInstance(tree) || (raw == boolean.class && tree instanceof Boolean)) {
            return tree;
        }
        if (raw.isRecord() && tree instanceof Map<?, ?> members) {
            return record(members, raw);
        }
        try {
            return parse(tree.toString(), raw);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    static @Nullable Object valueOf(RecordComponent field, Record owner) {
        try {
            Method accessor = field.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object bindAll(Object tree, Class<?> raw, Type[] arguments) {
        if (raw == Map.class && tree instanceof Map<?, ?> members) {
            var map = new LinkedHashMap<@Nullable Object, @Nullable Object>();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                map.put(bind(member.getKey(), arguments[0]), bind(member.getValue(), arguments[1]));
            }
            return map;
        }
        if (Collection.class.isAssignableFrom(raw) && tree instanceof List<?> items) {
            Collection<@Nullable Object> all = raw == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
            for (Object item : items) {
                all.add(bind(item, arguments[0]));
            }
            return all;
        }
        throw mismatch(raw);
    }

    private static Object record(Map<?, ?> members, Class<?> type) {
        Shape shape = SHAPES.get(type);
        var values = new @Nullable Object[shape.fields().length];
        for (int i = 0; i < values.length; i++) {
            RecordComponent field = shape.fields()[i];
            values[i] = bind(members.get(field.getName()), field.getGenericType());
        }
        try {
            return shape.constructor().newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("expected a whole " + type.getSimpleName(), e);
        }
    }

    private static Object parse(String text, Class<?> type) {
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        }
        return switch (type.getName()) {
            case "int", "java.lang.Integer" -> Integer.valueOf(text);
            case "long", "java.lang.Long" -> Long.valueOf(text);
            case "double", "java.lang.Double" -> Double.valueOf(text);
            case "java.math.BigDecimal" -> new BigDecimal(text);
            case "java.time.Instant" -> Instant.parse(text);
            case "java.time.Duration" -> Duration.parse(text);
            case "java.time.LocalDate" -> LocalDate.parse(text);
            case "java.time.ZoneId" -> ZoneId.of(text);
            case "java.util.UUID" -> UUID.fromString(text);
            default -> throw mismatch(type);
        };
    }

    private static IllegalArgumentException mismatch(Class<?> type) {
        return new IllegalArgumentException("expected a " + type.getSimpleName());
    }
}
