package dev.sluice.flow.condition;

import dev.sluice.flow.expression.ExpressionException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import org.apache.commons.jexl3.JexlArithmetic;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Compares as JavaScript does, in which Azkaban runs conditions: two strings as text, anything else as numbers. What is
 * not a number is neither equal to one, nor less, nor greater. Unlike there, the text {@code true} equals true.
 */
final class Comparisons extends JexlArithmetic {

    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:Infinity|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d{1,100}(?:\\.\\d{1,100})?");
    private static final Pattern HEXADECIMAL = Pattern.compile("0[xX]\\p{XDigit}++");

    /** A property's value in an {@code onlyIf}. Two that are numbers compare as numbers, and only a yes or no is a truth. */
    record Read(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    Comparisons() {
        super(true);
    }

    @Override
    protected JexlArithmetic createWithOptions(boolean strict, MathContext context, int scale) {
        return this;
    }

    @Override
    public boolean equals(Object left, Object right) {
        return difference(left, right) == 0;
    }

    @Override
    public boolean lessThan(Object left, Object right) {
        return difference(left, right) < 0;
    }

    @Override
    public boolean lessThanOrEqual(Object left, Object right) {
        return difference(left, right) <= 0;
    }

    @Override
    public boolean greaterThan(Object left, Object right) {
        return difference(left, right) > 0;
    }

    @Override
    public boolean greaterThanOrEqual(Object left, Object right) {
        return difference(left, right) >= 0;
    }

    @Override
    protected boolean toBoolean(boolean strict, Object value) {
        return toBoolean(value);
    }

    @Override
    public boolean toBoolean(Object value) {
        if (value instanceof Read) {
            return truthOf(value);
        }
        return value instanceof String text ? !text.isEmpty() : number(value) != 0;
    }

    static boolean truthOf(@Nullable Object value) {
        Boolean truth = BooleanUtils.toBooleanObject(String.valueOf(value).strip());
        if (truth == null) {
            throw new ExpressionException(
                    "'%s' is neither true nor false".formatted(StringUtils.abbreviate(String.valueOf(value), 80)));
        }
        return truth;
    }

    /** NaN if the two cannot be compared. */
    private static double difference(Object left, Object right) {
        if (left instanceof Read && right instanceof Read && isDecimal(left) && isDecimal(right)) {
            return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
        }
        if (isText(left) && isText(right)) {
            return left.toString().compareTo(right.toString());
        }
        if ((left instanceof Boolean || right instanceof Boolean)
                && left.toString().equalsIgnoreCase(right.toString())) {
            return 0;
        }
        return number(left) - number(right);
    }

    private static boolean isText(Object value) {
        return value instanceof String || value instanceof Read;
    }

    private static boolean isDecimal(Object value) {
        return DECIMAL.matcher(value.toString()).matches();
    }

    private static double number(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        String text = value.toString().strip();
        if (text.isEmpty()) {
            return 0;
        }
        if (HEXADECIMAL.matcher(text).matches()) {
            return Double.parseDouble(text + "p0");
        }
        return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }
}
