package dev.sluice.flow.project;

import dev.sluice.flow.secret.Sort;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Warns, once for each, about a variable, a secret or a connection that a job names and that its project lacks. */
final class StoredNameCheck {

    /** To a job of another type, {@code connection} may be a key like any other. */
    private static final Set<String> TYPES_WITH_CONNECTION = Set.of("sql", "http", "email", "ssh", "wait");

    private final Map<Sort, Set<String>> stored;
    private final Problems problems;
    private final Set<String> reported = new HashSet<>();

    StoredNameCheck(Map<Sort, Set<String>> stored, Problems problems) {
        this.stored = stored;
        this.problems = problems;
    }

    /** Returns whether the key, which no file defines, is that of a variable or a secret. */
    boolean checkReference(Text key) {
        for (Sort sort : Set.of(Sort.VARIABLE, Sort.SECRET)) {
            if (key.value().startsWith(sort.prefix())) {
                check(sort, key.with(key.value().substring(sort.prefix().length())));
                return true;
            }
        }
        return false;
    }

    void checkConnection(NodeDraft job) {
        if (TYPES_WITH_CONNECTION.contains(job.type.value())) {
            job.scope
                    .word("connection")
                    .filter(name -> !name.value().isEmpty() && !name.value().contains("$"))
                    .ifPresent(name -> check(Sort.CONNECTION, name));
        }
    }

    private void check(Sort sort, Text name) {
        Set<String> known = stored.get(sort);
        if (known != null && !known.contains(name.value()) && reported.add(sort.prefix() + name.value())) {
            problems.warn(
                    name,
                    "the project has no %s '%s', so a job that uses it fails".formatted(sort.noun(), name.value()),
                    problems.suggest(name.value(), known, "add it to the project, or have another project share it"));
        }
    }
}
