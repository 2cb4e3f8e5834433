package dev.sluice.flow.condition;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A node runs only if both its {@link #macro()} and its expression {@link #holds hold}. Within the expression the macro
 * reads as true, so {@code one_failed || x} means just {@code one_failed}. Immutable.
 */
public final class Condition {

    private final List<Term> terms;
    private final Macro macro;
    private final boolean macroOnly;

    private Condition(List<Term> terms) {
        this.terms = terms;
        Macro named = Macro.ALL_SUCCESS;
        boolean nothingElse = true;
        for (Term term : terms) {
            if (term instanceof Term.MacroName name) {
                named = name.macro();
            } else if (!(term instanceof Term.Symbol)) {
                nothingElse = false;
            }
        }
        this.macro = named;
        this.macroOnly = nothingElse;
    }

    /**
     * Reads a condition. A blank text is the default one.
     *
     * @throws ConditionException if the text is not a condition
     */
    public static Condition parse(String text) {
        var condition = new Condition(ConditionReader.read(text));
        if (!condition.macroOnly) {
            Terms.check(condition.terms, "condition");
        }
        return condition;
    }

    public Macro macro() {
        return macro;
    }

    /** The jobs whose outputs it reads. */
    public Set<String> jobs() {
        var jobs = new LinkedHashSet<String>();
        for (Term term : terms) {
            if (term instanceof Term.Output output) {
                jobs.add(output.job());
            }
        }
        return jobs;
    }

    /**
     * Whether the expression is true; the macro is for the caller to check.
     *
     * @param outputs from a job's name and a key to that output, or to null, which reads as the text {@code null}
     */
    public boolean holds(BiFunction<String, String, @Nullable String> outputs) {
        return macroOnly || (Terms.evaluate(terms, term -> valueOf(term, outputs)) instanceof Boolean result && result);
    }

    private static Object valueOf(Term term, BiFunction<String, String, @Nullable String> outputs) {
        if (term instanceof Term.Output output) {
            String value = outputs.apply(output.job(), output.key());
            return value != null ? value : Objects.toString(output.fallback());
        }
        return true;
    }
}
