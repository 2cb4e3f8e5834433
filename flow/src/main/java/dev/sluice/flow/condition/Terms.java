package dev.sluice.flow.condition;

import dev.sluice.flow.expression.ExpressionException;
import dev.sluice.flow.expression.Formula;
import dev.sluice.flow.expression.Sandbox;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Evaluates terms. Loading this loads JEXL, which a condition that is only a macro does without. */
final class Terms {
    private static final Sandbox SANDBOX = new Sandbox(new Comparisons());

    private Terms() {}

    /** @param subject what the terms are, for messages */
    static void check(List<Term> terms, String subject) {
        try {
            if (!SANDBOX.parses(formula(terms, term -> ""))) {
                throw new ConditionException("the " + subject + " chains comparisons", "join them with && or ||");
            }
        } catch (ExpressionException e) {
            throw new ConditionException(
                    "the " + subject + " is too large: " + e.getMessage(), "let a job decide, and compare its output");
        }
    }

    /** @param values gives the value of each term that is neither syntax nor a constant */
    static @Nullable Object evaluate(List<Term> terms, Function<Term, Object> values) {
        return SANDBOX.evaluate(formula(terms, values), null);
    }

    private static Formula formula(List<Term> terms, Function<Term, Object> values) {
        var formula = new Formula();
        for (Term term : terms) {
            if (term instanceof Term.Symbol symbol) {
                formula.addSyntax(symbol.text());
            } else {
                formula.addValue(term instanceof Term.Constant constant ? constant.value() : values.apply(term));
            }
        }
        return formula;
    }
}
