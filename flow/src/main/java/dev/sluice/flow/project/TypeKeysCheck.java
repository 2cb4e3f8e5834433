package dev.sluice.flow.project;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Warns about a job of one of Sluice's own types that lacks a key, or has a value that the type will refuse. */
final class TypeKeysCheck {
    private static final List<String> FLAG = List.of("true", "false");

    /** Of each inner list, one key is needed. */
    private static final Map<String, List<List<String>>> NEEDED = Map.of(
            "shell", List.of(List.of("script")),
            "ssh", List.of(List.of("connection"), List.of("script")),
            "http", List.of(List.of("url", "connection")),
            "sql", List.of(List.of("connection"), List.of("sql", "sql.file")),
            "email", List.of(List.of("connection"), List.of("to", "cc", "bcc"), List.of("subject")),
            "container", List.of(List.of("image")));

    private static final Map<String, Map<String, List<String>>> CHOICES = Map.of(
            "sql", Map.of("autocommit", FLAG, "split", FLAG, "outputs", List.of("row", "lists")),
            "http", Map.of("method", List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")));

    private TypeKeysCheck() {}

    static void check(NodeDraft job, Problems problems) {
        String type = job.type.value();
        for (List<String> keys : NEEDED.getOrDefault(type, List.of())) {
            if (keys.stream().allMatch(key -> job.scope.word(key).isEmpty())) {
                problems.warn(
                        job.name,
                        "the %s job '%s' has no '%s', so it will fail".formatted(type, job.name.value(), keys.get(0)),
                        fixFor(job, keys, problems));
            }
        }
        CHOICES.getOrDefault(type, Map.of())
                .forEach((key, allowed) -> job.scope
                        .word(key)
                        .filter(text -> !text.value().contains("${")
                                && allowed.stream().noneMatch(text.value()::equalsIgnoreCase))
                        .ifPresent(text -> problems.warn(
                                text,
                                "%s cannot be '%s', so the job will fail".formatted(key, text.value()),
                                "use one of " + String.join(", ", allowed))));
    }

    private static String fixFor(NodeDraft job, List<String> keys, Problems problems) {
        for (String written : job.scope.own().keySet()) {
            boolean confused = written.equals("command") && keys.contains("script");
            if (confused || !problems.suggest(written, Set.copyOf(keys), "").isEmpty()) {
                return "rename '%s' to '%s'".formatted(written, String.join("' or '", keys));
            }
        }
        return "give it the key '%s'".formatted(String.join("' or '", keys));
    }
}
