package dev.sluice.flow.parameter;

import dev.sluice.flow.fault.FixableException;
import dev.sluice.flow.plan.Param;
import dev.sluice.flow.properties.Lists;
import dev.sluice.flow.timetable.Dates;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Holds what a run is given to what its flow declares. Whatever is wrong is a {@link ParameterException}. */
public final class Parameters {
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,30}");
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][-+]?\\d{1,2})?");

    private Parameters() {}

    /**
     * Refuses a value that does not fit, a missing one, and a name that seems a slip for a declared one. Any other name
     * passes, since a parameter may set any property.
     */
    public static void check(List<Param> declared, Map<String, String> given) {
        for (Param param : declared) {
            if (!given.containsKey(param.name())) {
                given.keySet().forEach(name -> refuseSlip(name, param, declared));
                if (param.defaultValue() == null) {
                    throw new ParameterException(
                            "The parameter '%s' has no default".formatted(param.name()), "give it a value");
                }
            }
        }
        valuesOf(declared, given);
    }

    /** Those of the given values that are declared, each in its one spelling. */
    public static Map<String, String> valuesOf(List<Param> declared, Map<String, String> given) {
        var values = new LinkedHashMap<String, String>();
        for (Param param : declared) {
            String typed = given.get(param.name());
            if (typed != null) {
                values.put(param.name(), valueOf(param, typed));
            }
        }
        return values;
    }

    public static String valueOf(Param param, String typed) {
        try {
            return param.type() == Param.Type.LIST
                    ? Lists.toJson(Lists.parse(typed).stream()
                            .map(item -> chosen(param, item))
                            .toList())
                    : chosen(param, single(param, typed));
        } catch (FixableException e) {
            throw new ParameterException(
                    "The parameter '%s' is not valid: %s".formatted(param.name(), e.what()), e.fix());
        }
    }

    private static String single(Param param, String typed) {
        String text = typed.strip();
        return switch (param.type()) {
            case STRING, LIST -> typed;
            case INTEGER -> number(param, text, INTEGER, "a whole number", "42");
            case NUMBER -> number(param, text, NUMBER, "a number", "1.5");
            case DATE -> Dates.day(text).toString();
            case BOOLEAN -> {
                Boolean truth = BooleanUtils.toBooleanObject(text);
                if (truth == null) {
                    throw new ParameterException(quoted(text) + " is neither true nor false", "write true or false");
                }
                yield truth.toString();
            }
        };
    }

    private static String number(Param param, String text, Pattern form, String kind, String example) {
        if (!form.matcher(text).matches()) {
            throw new ParameterException(quoted(text) + " is not " + kind, "write it like " + example);
        }
        var number = new BigDecimal(text);
        if (param.min() != null && number.compareTo(param.min()) < 0) {
            throw new ParameterException(
                    text + " is too small", "give at least " + param.min().toPlainString());
        }
        if (param.max() != null && number.compareTo(param.max()) > 0) {
            throw new ParameterException(
                    text + " is too large", "give at most " + param.max().toPlainString());
        }
        return number.stripTrailingZeros().toPlainString();
    }

    /** The choice as the file spells it, if only one fits. */
    private static String chosen(Param param, String value) {
        if (param.choices().isEmpty() || param.choices().contains(value)) {
            return value;
        }
        List<String> alike =
                param.choices().stream().filter(value.strip()::equalsIgnoreCase).toList();
        if (alike.size() != 1) {
            throw new ParameterException(
                    quoted(value) + " is not among its choices", "use one of " + String.join(", ", param.choices()));
        }
        return alike.get(0);
    }

    private static void refuseSlip(String name, Param param, List<Param> declared) {
        // Two letters that have changed places count as two edits.
        int edits = Math.min(param.name().length() / 3, 2);
        boolean isNear = new LevenshteinDistance(edits).apply(lowerCase(name.strip()), lowerCase(param.name())) >= 0;
        if (isNear && declared.stream().noneMatch(other -> other.name().equals(name))) {
            throw new ParameterException(
                    "The flow has no parameter " + quoted(name),
                    "did you mean '%s'? To keep this name, give that one too".formatted(param.name()));
        }
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String quoted(String text) {
        return "'" + StringUtils.abbreviate(text, 80) + "'";
    }
}
