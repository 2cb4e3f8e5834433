package dev.sluice.flow.condition;

import dev.sluice.flow.expression.ExpressionException;
import java.util.List;
import java.util.function.UnaryOperator;

/** A comparison of values that decides whether a node is needed. Unlike a {@link Condition} it may read any property. */
public final class OnlyIf {
    private final List<Term> terms;

    private OnlyIf(List<Term> terms) {
        this.terms = terms;
    }

    /** @throws ConditionException if the text is no such comparison */
    public static OnlyIf parse(String text) {
        List<Term> terms = ConditionReader.readOnlyIf(text);
        Terms.check(terms, "onlyIf");
        return new OnlyIf(terms);
    }

    /**
     * @param values from a reference as it is written to its value
     * @throws ConditionException if the result is neither true nor false
     */
    public boolean holds(UnaryOperator<String> values) {
        try {
            return Comparisons.truthOf(Terms.evaluate(
                    terms, term -> new Comparisons.Read(values.apply(((Term.Reference) term).text()))));
        } catch (ExpressionException e) {
            throw new ConditionException(
                    "Its onlyIf cannot be worked out: " + e.getMessage(),
                    "compare the value with another, as in ${x} == 'a'");
        }
    }
}
