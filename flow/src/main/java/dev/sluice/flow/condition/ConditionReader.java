package dev.sluice.flow.condition;

import dev.sluice.flow.properties.References;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Splits a condition into terms, and refuses everything but operands with operators between them. */
final class ConditionReader {

    private static final Pattern SPACE = Pattern.compile("\\s*+");
    private static final Pattern PREFIX = Pattern.compile("[(!]");
    private static final Pattern CLOSE = Pattern.compile("\\)");
    private static final Pattern OPERATOR = Pattern.compile("==|!=|<=|>=|<|>|&&|\\|\\|");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++(?:\\.\\d++)?+");
    private static final Pattern OCTAL = Pattern.compile("0[0-7]{1,20}");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*+");
    private static final Pattern STRING = Pattern.compile(
            "'(?:[^'\\\\]|\\\\[^u]|\\\\u\\p{XDigit}{4})*+'" + "|\"(?:[^\"\\\\]|\\\\[^u]|\\\\u\\p{XDigit}{4})*+\"");
    private static final Pattern OUTPUT = Pattern.compile(
            "(?<quote>['\"]?)" + References.START.pattern() + "(?:(?<=})|(?<default>[^{}]*+)})\\k<quote>");

    private static final Pattern REFERENCE =
            Pattern.compile("(?<quote>['\"]?)(?<reference>\\$\\{(?:[^{}]++|\\{[^{}]*+})++})\\k<quote>");
    private static final String ONLY_IF_OPERANDS =
            "use ${name}, ${job:key}, a number, a string in quotes, true or false";
    private static final String OPERANDS =
            "use ${job:key}, a number, a quoted string, true, false, or one of the macros"
                    + " all_success, all_failed, all_done, one_success and one_failed";

    private final String text;
    private final boolean isOnlyIf;
    private final List<Term> terms = new ArrayList<>();
    private int position;
    private int depth;
    private boolean hasMacro;

    private ConditionReader(String text, boolean isOnlyIf) {
        this.isOnlyIf = isOnlyIf;
        this.text = text;
    }

    static List<Term> read(String text) {
        return text.isBlank() ? List.of() : new ConditionReader(text, false).readAll();
    }

    /** The same, with any property as an operand and without macros. */
    static List<Term> readOnlyIf(String text) {
        return new ConditionReader(text, true).readAll();
    }

    private List<Term> readAll() {
        do {
            readOperand();
        } while (takeSymbol(OPERATOR) != null);
        if (position < text.length()) {
            throw unexpected("an operator", "use ==, !=, <, <=, >, >=, && or ||");
        }
        if (depth != 0) {
            throw new ConditionException("the condition has a '(' that is not closed", "add the missing ')'");
        }
        return List.copyOf(terms);
    }

    private void readOperand() {
        boolean negated = false;
        for (String prefix = takeSymbol(PREFIX); prefix != null; prefix = takeSymbol(PREFIX)) {
            if (prefix.equals("(")) {
                depth++;
            } else {
                negated = true;
            }
        }
        terms.add(operand(negated));
        while (depth > 0 && takeSymbol(CLOSE) != null) {
            depth--;
        }
    }

    private Term operand(boolean negated) {
        Matcher reference = isOnlyIf ? take(REFERENCE) : null;
        if (reference != null) {
            return new Term.Reference(reference.group("reference"));
        }
        Matcher output = take(OUTPUT);
        if (output != null) {
            if (output.group("name") != null) {
                throw new ConditionException(
                        "a condition cannot read the property " + output.group(),
                        "have a job output the value, and write ${job:%s}".formatted(output.group("name")));
            }
            return new Term.Output(
                    output.group("job").strip(), output.group("key").strip(), output.group("default"));
        }
        Matcher string = take(STRING);
        if (string != null) {
            if (isOnlyIf && string.group().contains("${")) {
                throw new ConditionException(
                        "a reference has no effect inside the string " + string.group(),
                        "compare each reference by itself");
            }
            return new Term.Constant(
                    StringEscapeUtils.unescapeEcmaScript(text.substring(string.start() + 1, string.end() - 1)));
        }
        Matcher number = take(NUMBER);
        if (number != null) {
            String digits = number.group();
            return new Term.Constant(
                    OCTAL.matcher(digits).matches()
                            ? new BigInteger(digits, 8).doubleValue()
                            : Double.parseDouble(digits));
        }
        Matcher word = take(WORD);
        if (word == null) {
            throw unexpected("a value", isOnlyIf ? ONLY_IF_OPERANDS : OPERANDS);
        }
        return word(word.group(), negated);
    }

    private Term word(String word, boolean negated) {
        if (word.equals("true") || word.equals("false")) {
            return new Term.Constant(Boolean.valueOf(word));
        }
        if (isOnlyIf) {
            throw new ConditionException("the condition has the unknown word '%s'".formatted(word), ONLY_IF_OPERANDS);
        }
        Macro macro = EnumUtils.getEnumIgnoreCase(Macro.class, word);
        if (macro == null) {
            throw new ConditionException("the condition has the unknown word '%s'".formatted(word), OPERANDS);
        }
        if (negated) {
            throw new ConditionException(
                    "the condition negates the macro " + word, "use its opposite, such as all_failed for !one_success");
        }
        if (hasMacro) {
            throw new ConditionException("the condition has more than one macro", "keep only one of them");
        }
        hasMacro = true;
        return new Term.MacroName(macro);
    }

    private @Nullable String takeSymbol(Pattern pattern) {
        Matcher symbol = take(pattern);
        if (symbol == null) {
            return null;
        }
        terms.add(new Term.Symbol(symbol.group()));
        return symbol.group();
    }

    /** Moves past any space, and then past a match if there is one. */
    private @Nullable Matcher take(Pattern pattern) {
        Matcher match = SPACE.matcher(text).region(position, text.length());
        if (match.lookingAt()) {
            position = match.end();
        }
        if (!match.usePattern(pattern).region(position, text.length()).lookingAt()) {
            return null;
        }
        position = match.end();
        return match;
    }

    private ConditionException unexpected(String expected, String fix) {
        String place = position == text.length()
                ? "at its end"
                : "at \"%s\"".formatted(StringUtils.abbreviate(text.substring(position), 40));
        return new ConditionException("the condition needs %s %s".formatted(expected, place), fix);
    }
}
