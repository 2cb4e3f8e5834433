package dev.sluice.flow.secret;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds passwords where people write them without calling them secret. */
public final class Passwords {

    private static final String WORDS =
            "password|passwd|pwd|passphrase|secret|token|(?:private|api|access|secret|account)[-_.]?key";
    private static final Pattern KEY =
            Pattern.compile("(?i)^secret\\.|(?:" + WORDS + "|\\bpass|authorization|cookie|credentials?)$");
    private static final String ASSIGNED = "(?i)(?:" + WORDS + "|\\b(?:pass|sig|signature)) ?= ?";

    /** In each, the one group is the password. */
    private static final List<Pattern> PLACES = Stream.of(
                    // Digits after the colon are a port, whatever follows in the path or the parameters.
                    "://[^/\\s:\\[]{0,256}:(?!\\d+[/?;,#])(\\S{1,512})@",
                    "(?i)https?://([^/\\s:@?#]{1,512})@",
                    "(?i)jdbc:oracle:\\w+:[^/@\\s]{1,256}/\"?([^\"\\s]{1,512})\"?@",
                    ASSIGNED + "\\{([^}]{1,512})}",
                    ASSIGNED + "\"([^\"]{1,512})\"",
                    ASSIGNED + "'([^']{1,512})'",
                    ASSIGNED + "([^&;\\s]+)",
                    "^(?:Bearer|Basic) +([\\w+/=.~-]{12,})$")
            .map(Pattern::compile)
            .toList();

    private Passwords() {}

    /** Whether a connection's setting has to be write-only, however it was given. */
    public static boolean isSecret(String key, String value) {
        return KEY.matcher(key).find() || !in(value).isEmpty();
    }

    /** Those inside a URL, a connection string or the value of an authorization header, as they are written. */
    public static Set<String> in(String text) {
        var found = new LinkedHashSet<String>();
        PLACES.forEach(place -> place.matcher(text).results().forEach(match -> found.add(match.group(1))));
        return found;
    }
}
