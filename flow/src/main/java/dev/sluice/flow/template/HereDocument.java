package dev.sluice.flow.template;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What bash's {@code <<WORD} announces for the next line.
 *
 * @param quoted whether nothing is expanded in its body
 */
record HereDocument(String delimiter, boolean stripsTabs, boolean quoted) {

    private static final Pattern START =
            Pattern.compile("<<(-?)[ \\t]*+((?:'[^'\\n]*+'|\"[^\"\\n]*+\"|[^\\s;&|<>()'\"]++)++)");

    /** @param next where the script goes on */
    record Body(int end, int next) {}

    static @Nullable HereDocument take(Cursor cursor) {
        MatchResult start = cursor.take(START);
        if (start == null) {
            return null;
        }
        String delimiter = start.group(2).replaceAll("['\"\\\\]", "");
        return new HereDocument(delimiter, !start.group(1).isEmpty(), !delimiter.equals(start.group(2)));
    }

    Body bodyAt(Cursor cursor) {
        String closing = "(?md)^" + (stripsTabs ? "\\t*+" : "") + Pattern.quote(delimiter) + "$\\n?";
        var line = Pattern.compile(closing).matcher(cursor.text);
        return line.find(cursor.at)
                ? new Body(line.start(), line.end())
                : new Body(cursor.text.length(), cursor.text.length());
    }
}
