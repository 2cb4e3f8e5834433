package dev.sluice.flow.project;

import dev.sluice.flow.project.Yaml.Mapping;
import dev.sluice.flow.project.Yaml.Member;
import dev.sluice.flow.project.Yaml.Scalar;
import dev.sluice.flow.project.Yaml.Sequence;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A YAML map with known keys. A value of the wrong shape is reported, and then reads as absent. */
final class Fields {
    private final Text start;
    private final String subject;
    private final Map<String, Member> members;
    private final Problems problems;

    private Fields(Mapping map, String subject, Problems problems) {
        this.start = map.text();
        this.subject = subject;
        this.members = map.members();
        this.problems = problems;
    }

    /** @param subject what the map is, such as {@code a node} */
    static Optional<Fields> of(Yaml value, String subject, List<String> known, Problems problems) {
        String keys = String.join(", ", known);
        if (!(value instanceof Mapping map)) {
            problems.error(value.text(), subject + " has to be a map", "write 'key: value' lines, using " + keys);
            return Optional.empty();
        }
        map.members().forEach((key, member) -> {
            if (!known.contains(key)) {
                String others = known.contains("config") ? "move it under config, or use one of " : "use one of ";
                problems.error(
                        member.key(),
                        "unknown key '%s' in %s".formatted(key, subject),
                        problems.suggest(key, known, others + keys));
            }
        });
        return Optional.of(new Fields(map, subject, problems));
    }

    Text start() {
        return start;
    }

    /** The key itself, if it has a value. */
    Optional<Text> key(String key) {
        return member(key).map(Member::key);
    }

    Optional<Yaml> value(String key) {
        return member(key).map(Member::value);
    }

    void require(String key, String example) {
        if (member(key).isEmpty()) {
            problems.error(start, "%s has no '%s'".formatted(subject, key), "add '%s: %s'".formatted(key, example));
        }
    }

    Optional<Text> text(String key) {
        return member(key).flatMap(member -> single(member.key(), member.value()));
    }

    Optional<Text> requiredText(String key, String example) {
        require(key, example);
        return text(key);
    }

    List<Yaml> list(String key) {
        Member member = member(key).orElse(null);
        if (member == null) {
            return List.of();
        }
        if (member.value() instanceof Sequence list) {
            return list.items();
        }
        String items = String.join(", ", member.value().text().items());
        problems.error(
                member.key(),
                "'%s' has to be a list".formatted(key),
                items.isEmpty() ? "start each item with '- '" : "write '%s: [%s]'".formatted(key, items));
        return List.of();
    }

    List<Text> texts(String key) {
        return list(key).stream()
                .filter(item -> !item.isBlank())
                .flatMap(item -> single(item.text().with(key), item).stream())
                .toList();
    }

    /** The items of a list that may hold only text. */
    static List<String> itemsOf(Sequence list, Problems problems) {
        return list.items().stream().map(item -> textOf(item, problems).value()).toList();
    }

    static Text textOf(Yaml item, Problems problems) {
        if (!(item instanceof Scalar)) {
            problems.error(item.text(), "an item of this list is itself a map or a list", "put it in quotes, as JSON");
        }
        return item.text();
    }

    /** A list, or one item without its brackets. */
    List<Text> oneOrMore(String key) {
        return value(key).orElse(null) instanceof Scalar one ? List.of(one.text()) : texts(key);
    }

    Values values() {
        return new Values(this::text, problems);
    }

    /** A map from any keys to text. A list of one item counts as that item, and an empty one as empty text. */
    NavigableMap<String, Text> textMap(String key) {
        var texts = new TreeMap<String, Text>();
        member(key).ifPresent(member -> {
            if (!(member.value() instanceof Mapping map)) {
                problems.error(
                        member.key(), "'%s' has to be a map".formatted(key), "write 'key: value' lines under it");
                return;
            }
            map.members().forEach((name, entry) -> {
                Yaml value = entry.value();
                if (value instanceof Sequence list && list.items().size() <= 1) {
                    value = list.items().isEmpty()
                            ? new Scalar(list.text())
                            : list.items().get(0);
                }
                single(entry.key(), value)
                        .ifPresent(text -> texts.put(name, entry.key().with(text.value())));
            });
        });
        return texts;
    }

    private Optional<Text> single(Text key, Yaml value) {
        if (value instanceof Scalar) {
            return Optional.of(value.text());
        }
        problems.error(
                key,
                "'%s' has a %s where text is expected"
                        .formatted(key.value(), value instanceof Mapping ? "map" : "list"),
                "put the value in quotes, or check the indentation");
        return Optional.empty();
    }

    private Optional<Member> member(String key) {
        return Optional.ofNullable(members.get(key))
                .filter(member -> !member.value().isBlank());
    }
}
