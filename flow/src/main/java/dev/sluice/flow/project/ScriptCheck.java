package dev.sluice.flow.project;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.PropertyException;
import dev.sluice.flow.properties.Reference;
import dev.sluice.flow.template.BashScript;
import dev.sluice.flow.template.PythonCode;
import dev.sluice.flow.template.Spot;
import dev.sluice.flow.template.SqlScript;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Refuses a reference in a place of a script where no value can arrive. */
final class ScriptCheck {
    private static final Pattern SLUICES_OWN = Pattern.compile("(run|var|secret|azkaban)\\..*|working\\.dir|");
    private static final Pattern ITEM = Pattern.compile("item(\\..*)?");
    private static final Pattern BASH_VARIABLE = Pattern.compile("(?<!\\\\)\\$(?:(\\w++)|\\{#?(\\w++)[-:#%/^,=+?])");

    private final Set<String> passedIn;
    private final Set<String> nodeNames;
    private final Problems problems;

    ScriptCheck(ProjectDraft project, Problems problems) {
        this.passedIn = project.passedIn;
        this.nodeNames = project.nodes.stream().map(node -> node.name.value()).collect(Collectors.toSet());
        this.problems = problems;
    }

    /** The job's script under its key, cut down to the references that are Sluice's to replace. */
    static Map<String, Text> referencesOf(NodeDraft job) {
        Text script = bash(job).orElse(null);
        if (script != null) {
            Predicate<Reference> isSluices = reference -> BashScript.cannotRead(reference)
                    || job.scope.find(reference.key()).isPresent();
            return Map.of(
                    bashKey(job),
                    cutDown(script, BashScript.read(script.value(), isSluices).spots()));
        }
        return inlineCode(job)
                .map(code -> Map.of("code", cutDown(code, PythonCode.spotsIn(code.value(), reference -> true))))
                .orElse(Map.of());
    }

    private static Optional<Text> bash(NodeDraft job) {
        return bashKey(job).isEmpty() ? Optional.empty() : job.scope.find(bashKey(job));
    }

    /** Empty if the job has no bash. */
    private static String bashKey(NodeDraft job) {
        return switch (job.type.value()) {
            case "shell", "ssh" -> "script";
            case Node.WAIT -> job.scope.own().containsKey("command") ? "command" : "";
            default -> "";
        };
    }

    private static Text cutDown(Text script, List<Spot> spots) {
        return script.with(spots.stream()
                .filter(spot -> spot.place() != Spot.Place.LITERAL)
                .map(spot -> spot.reference().text())
                .collect(Collectors.joining()));
    }

    /** The key {@code code} of a {@code python} job, unless it runs a {@code script}. */
    private static Optional<Text> inlineCode(NodeDraft job) {
        if (!job.type.value().equals("python")) {
            return Optional.empty();
        }
        boolean ownCodeAlone =
                job.scope.own().containsKey("code") && !job.scope.own().containsKey("script");
        return job.scope
                .find("code")
                .filter(code -> ownCodeAlone || job.scope.find("script").isEmpty());
    }

    void check(NodeDraft job) {
        bash(job).ifPresent(script -> checkBash(job, script));
        inlineCode(job).ifPresent(code -> checkPython(job, code));
        if (job.type.value().equals("sql")) {
            job.scope.find("sql").ifPresent(sql -> checkSql(job, sql));
        }
    }

    private void checkPython(NodeDraft job, Text code) {
        refuseLiterals(code, PythonCode.spotsIn(code.value(), it -> isKnown(job, it)), PythonCode::notExpanded);
    }

    private void checkBash(NodeDraft job, Text text) {
        var script = BashScript.read(text.value(), reference -> isKnown(job, reference));
        Set<String> own = script.ownVariables();
        refuseLiterals(text, script.spots(), BashScript::notExpanded);
        BASH_VARIABLE.matcher(text.value()).results().forEach(variable -> {
            String name = variable.group(variable.group(1) == null ? 2 : 1);
            if (isDefined(job, name)
                    && !own.contains(name)
                    && !nodeNames.contains(name)
                    && job.scope.find("env." + name).isEmpty()) {
                problems.warn(
                        text,
                        "$%s is a variable of bash here, and not the property '%s'".formatted(name, name),
                        "write exactly ${%s}, or begin the script with %s=${%s}".formatted(name, name, name));
            }
        });
    }

    /** The dialect is the connection's, which is not known yet. A $$ block is PostgreSQL's and hardly anyone else's. */
    private void checkSql(NodeDraft job, Text sql) {
        SqlScript.read(sql.value(), SqlScript.Dialect.POSTGRESQL, false, reference -> isKnown(job, reference))
                .forEach(statement -> refuseLiterals(sql, statement.spots(), SqlScript::notExpanded));
    }

    private void refuseLiterals(Text script, List<Spot> spots, Function<Reference, PropertyException> faultOf) {
        for (Spot spot : spots) {
            if (spot.place() == Spot.Place.LITERAL) {
                PropertyException fault = faultOf.apply(spot.reference());
                problems.error(script, fault.what(), fault.fix());
            }
        }
    }

    private boolean isKnown(NodeDraft job, Reference reference) {
        String key = reference.key();
        return reference.isOutput()
                ? nodeNames.contains(key.substring(0, key.length() - 1))
                : SLUICES_OWN.matcher(key).matches() || isDefined(job, key);
    }

    private boolean isDefined(NodeDraft job, String name) {
        return passedIn.contains(name)
                || job.scope.find(name).isPresent()
                || (job.isRepeated && ITEM.matcher(name).matches());
    }
}
