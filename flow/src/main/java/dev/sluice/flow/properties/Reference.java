package dev.sluice.flow.properties;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A whole <code>${...}</code> at one place in a text, in any of the shapes that Sluice replaces.
 *
 * @param key the property that is set if the reference is meant for Sluice; empty for a computed name
 */
public record Reference(String text, int start, String key) {

    private static final Pattern TIME_OR_COMPUTED = Pattern.compile("\\$\\{(?:([\\w.]++) *+\\||[\\w.]*+\\$\\{)");
    // With these, looking for references takes time in line with the text, however many are left open.
    private static final int LONGEST = 4096;
    private static final int DEEPEST = 8;

    /** The one that begins at this index, if any does. */
    public static @Nullable Reference at(String text, int start) {
        if (!text.startsWith("${", start)) {
            return null;
        }
        int limit = Math.min(text.length(), start + LONGEST);
        String key = keyAt(text, start, limit);
        int depth = 0;
        for (int i = start; key != null && i < limit && depth <= DEEPEST; i++) {
            if (text.startsWith("${", i)) {
                depth++;
            } else if (text.charAt(i) == '}' && --depth == 0) {
                return new Reference(text.substring(start, i + 1), start, key);
            }
        }
        return null;
    }

    private static @Nullable String keyAt(String text, int start, int limit) {
        Matcher other = TIME_OR_COMPUTED.matcher(text).region(start, limit);
        if (other.lookingAt()) {
            return other.group(1) == null ? "" : other.group(1);
        }
        Matcher plain = References.START.matcher(text).region(start, limit);
        if (!plain.lookingAt()) {
            return null;
        }
        return plain.group("name") == null ? plain.group("job") + ":" : plain.group("name");
    }

    public int end() {
        return start + text.length();
    }

    /** Whether it reads <code>${job:key}</code>. */
    public boolean isOutput() {
        return key.endsWith(":");
    }

    /** Whether it is <code>${name}</code> and no more. */
    public boolean isPlain() {
        return text.length() == key.length() + "${}".length();
    }

    @Override
    public String toString() {
        return text;
    }
}
