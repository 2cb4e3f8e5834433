package dev.sluice.flow.project;

import dev.sluice.flow.parameter.ParameterException;
import dev.sluice.flow.parameter.Parameters;
import dev.sluice.flow.plan.Param;
import dev.sluice.flow.project.Yaml.Mapping;
import dev.sluice.flow.project.Yaml.Member;
import dev.sluice.flow.project.Yaml.Sequence;
import dev.sluice.flow.properties.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the {@code params} of a {@code .flow} file: for each a map, or just its default. */
final class ParamsReader {
    static final List<String> KEYS = List.of("type", "default", "choices", "min", "max", "description");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.]{0,127}");

    private final Problems problems;

    ParamsReader(Problems problems) {
        this.problems = problems;
    }

    List<Param> read(Fields file) {
        Yaml params = file.value("params").orElse(null);
        if (params instanceof Mapping map) {
            return map.members().values().stream().map(this::param).toList();
        }
        if (params != null) {
            problems.error(params.text(), "'params' has to be a map", "write 'region: {default: eu}' lines under it");
        }
        return List.of();
    }

    private Param param(Member member) {
        Text name = member.key();
        if (!NAME.matcher(name.value()).matches()) {
            problems.error(
                    name,
                    "a parameter cannot be named '%s'".formatted(name.value()),
                    "use letters, digits, '_' and '.', so that ${name} can read it");
        }
        Yaml value = member.value();
        Param bare = new Param(name.value(), typeOf(value), null, List.of(), null, null, null);
        if (!(value instanceof Mapping map)) {
            return withDefault(bare, value.isBlank() ? null : value);
        }
        Member fallback = map.members().get("default");
        Yaml given = fallback == null ? null : fallback.value();
        return Fields.of(map, "a parameter", KEYS, problems)
                .map(fields -> withDefault(described(name.value(), fields, given), given))
                .orElse(bare);
    }

    private Param described(String name, Fields fields, @Nullable Yaml fallback) {
        Values keys = fields.values();
        Param.Type type =
                Objects.requireNonNullElse(keys.choice("type", List.of(Param.Type.values())), typeOf(fallback));
        var unbounded =
                new Param(name, type == Param.Type.LIST ? Param.Type.STRING : type, null, List.of(), null, null, null);
        return new Param(
                name,
                type,
                null,
                fields.texts("choices").stream()
                        .flatMap(choice -> checked(unbounded, choice).stream())
                        .toList(),
                bound(unbounded, keys, "min"),
                bound(unbounded, keys, "max"),
                keys.text("description"));
    }

    private @Nullable BigDecimal bound(Param param, Values keys, String key) {
        Optional<Text> bound = keys.find(key);
        if (bound.isPresent() && param.type() != Param.Type.INTEGER && param.type() != Param.Type.NUMBER) {
            problems.error(
                    bound.get(), "'%s' is only for numbers".formatted(key), "add 'type: integer' or 'type: number'");
            return null;
        }
        return bound.flatMap(text -> checked(param, text)).map(BigDecimal::new).orElse(null);
    }

    private Param withDefault(Param param, @Nullable Yaml written) {
        if (written == null) {
            return param;
        }
        Text text = written.text();
        if (written instanceof Sequence list) {
            list.items().stream()
                    .filter(item -> item.text().value().contains("${"))
                    .forEach(item -> problems.error(
                            item.text(),
                            "an item of a default list cannot hold a reference",
                            "write the list in the forEach that uses it, or let one reference give the whole list"));
            text = text.with(Lists.toJson(Fields.itemsOf(list, problems)));
        } else if (written instanceof Mapping) {
            problems.error(text, "a default cannot be a map", "put it in quotes");
        }
        String value = text.value().contains("${")
                ? text.value()
                : checked(param, text).orElse("");
        return new Param(
                param.name(), param.type(), value, param.choices(), param.min(), param.max(), param.description());
    }

    private Optional<String> checked(Param param, Text value) {
        try {
            return Optional.of(Parameters.valueOf(param, value.value()));
        } catch (ParameterException e) {
            problems.error(value, e.what(), e.fix());
            return Optional.empty();
        }
    }

    private static Param.Type typeOf(@Nullable Yaml fallback) {
        return fallback instanceof Sequence ? Param.Type.LIST : Param.Type.STRING;
    }
}
