package dev.sluice.flow.expression;

/** An expression that cannot be evaluated. The message says why, in words that can follow a colon. */
public final class ExpressionException extends RuntimeException {

    public ExpressionException(String why) {
        super(why);
    }
}
