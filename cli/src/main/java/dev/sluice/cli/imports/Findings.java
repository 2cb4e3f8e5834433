package dev.sluice.cli.imports;

import static java.util.stream.Collectors.joining;

import dev.sluice.cli.terminal.Terminal;
import dev.sluice.flow.project.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a step did with one project, or would do, and what a person has to know about it. */
final class Findings {
    /** @param changes how many things of each kind */
    record View(
            String subject,
            Map<String, Integer> changes,
            List<String> notes,
            List<String> warnings,
            List<String> errors) {}

    private final String subject;
    private final Map<String, Integer> changes = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> errors = new LinkedHashSet<>();

    private Findings(String subject) {
        this.subject = subject;
    }

    /** Whatever goes wrong in the work is one of its findings. */
    static Findings of(String subject, Consumer<Findings> work) {
        var findings = new Findings(subject);
        findings.attempt("", () -> work.accept(findings));
        return findings;
    }

    /** @return whether it went well */
    boolean attempt(String prefix, Runnable work) {
        try {
            work.run();
            return true;
        } catch (RuntimeException e) {
            fail("%s%s", prefix, Objects.requireNonNullElse(e.getMessage(), e));
            return false;
        }
    }

    void changed(String kind, int count) {
        if (count > 0) {
            changes.merge(kind, count, Integer::sum);
        }
    }

    void note(String format, @Nullable Object... values) {
        notes.add(String.format(Locale.ROOT, format, values));
    }

    void warn(String format, @Nullable Object... values) {
        warnings.add(String.format(Locale.ROOT, format, values));
    }

    void fail(String format, @Nullable Object... values) {
        errors.add(String.format(Locale.ROOT, format, values));
    }

    /** Warned about once, though both the importer and the server may find it. */
    void add(Problem problem) {
        Set<String> to = problem.severity() == Problem.Severity.ERROR ? errors : warnings;
        to.add(problem.message().replaceFirst("(^|: )warning: ", "$1"));
    }

    /** Takes back the warnings that hold this text. */
    void withdraw(String text) {
        warnings.removeIf(warning -> warning.contains(text));
    }

    boolean hasChanges() {
        return !changes.isEmpty();
    }

    boolean hasWarnings() {
        return !warnings.isEmpty();
    }

    boolean hasFailed() {
        return !errors.isEmpty();
    }

    View view() {
        return new View(subject, changes, notes, List.copyOf(warnings), List.copyOf(errors));
    }

    void print(Terminal terminal, boolean dryRun) {
        String counts = changes.entrySet().stream()
                .map(it -> it.getValue() + " " + it.getKey() + (it.getValue() == 1 ? "" : "s"))
                .collect(joining(", "));
        String idle = hasFailed() ? "failed" : "no change";
        terminal.say("%s: %s", subject, hasChanges() ? (dryRun ? "would change " : "changed ") + counts : idle);
        notes.forEach(line -> terminal.say("  %s", line));
        warnings.forEach(line -> terminal.say("  warning: %s", line));
        errors.forEach(line -> terminal.say("  error: %s", line));
    }
}
