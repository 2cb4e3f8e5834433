package dev.sluice.flow.template;

import dev.sluice.flow.properties.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A setting, or a part of one, whose values are not in it yet. It can be cut up by its own syntax, in which no value
 * then has a say, and each part filled with the encoding that its place needs.
 */
public final class Template {
    /** No property holds a NUL. */
    private static final Pattern HOLE = Pattern.compile("\0(\\d++)\0");

    private static final Pattern ITEM = Pattern.compile("(?:\"[^\"]*+\"|[^,;\\n])++");

    private final String text;
    private final List<String> values;

    private Template(String text, List<String> values) {
        this.text = text;
        this.values = values;
    }

    /** Empty if the key is not set. */
    public static Template of(Settings settings, String key) {
        String written = settings.written(key);
        var cursor = new Cursor(written == null ? "" : written.replace('\0', '\uFFFD'), reference -> true);
        cursor.takeQuoted("\0", false, Spot.Place.VALUE);
        var values = new ArrayList<String>();
        String text = Spot.fill(cursor.text, cursor.spots, spot -> {
            values.add(settings.substitute(key, spot.reference().text()));
            return "\0" + (values.size() - 1) + "\0";
        });
        return new Template(text, values);
    }

    /** Text that has no values. */
    public static Template literal(String text) {
        return new Template(text.replace('\0', '\uFFFD'), List.of());
    }

    /** With something that is neither a letter nor punctuation in the place of each value. */
    public String skeleton() {
        return text;
    }

    public boolean hasValues() {
        return text.indexOf('\0') >= 0;
    }

    public boolean startsWithValue() {
        return text.startsWith("\0");
    }

    public boolean isOneValue() {
        return HOLE.matcher(text).matches();
    }

    /** @param part of the {@link #skeleton} */
    public Template part(String part) {
        return new Template(part, values);
    }

    /** Each match of the pattern in the skeleton. */
    public List<Template> parts(Pattern pattern) {
        return pattern.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(this::part)
                .toList();
    }

    /** Those of a list with commas, semicolons or line ends outside double quotes. */
    public List<Template> items() {
        return parts(ITEM).stream()
                .map(Template::strip)
                .filter(item -> !item.text.isEmpty())
                .toList();
    }

    public Template strip() {
        return part(text.strip());
    }

    /** With the first value in its place as if the author had written it there. */
    public Template trustingFirstValue() {
        return part(HOLE.matcher(text).replaceFirst(hole -> replacement(hole, value -> literal(value).text)));
    }

    public String fill() {
        return fill(UnaryOperator.identity());
    }

    public String fill(UnaryOperator<String> encoding) {
        return HOLE.matcher(text).replaceAll(hole -> replacement(hole, encoding));
    }

    private String replacement(MatchResult hole, UnaryOperator<String> encoding) {
        return Matcher.quoteReplacement(encoding.apply(values.get(Integer.parseInt(hole.group(1)))));
    }
}
