package dev.sluice.flow.project;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The keys that mean something in a {@code .job} file. */
final class JobKeys {
    private static final Pattern KNOWN = Pattern.compile(
            "type|command(\\.\\d+)?|dependencies|condition|retries|retry\\.backoff|flow\\.name|root\\.node|working\\.dir"
                    + "|(success|failure|notify)\\.emails|failure\\.action|job\\.succeed\\.on\\.failure|user\\.to\\.proxy"
                    + "|(java|job)\\.class|classpath|(main|jvm)\\.args");
    private static final Pattern MEANT_AS_DEPENDENCIES =
            Pattern.compile("depends?(\\.?on)?|depend[ae]nc(y|e|es|ie|is|ys)|dependancies|dependecies|dependenices");

    private JobKeys() {}

    /**
     * Turns {@code Type} and {@code Command} into {@code type} and {@code command}, in a file with no lower-case
     * {@code type}. A key that may be the author's own variable is left alone.
     */
    static void mendCase(Map<String, Text> keys, Scope inherited, Problems problems) {
        boolean typed = keys.containsKey("type");
        boolean inheritsType = inherited.find("type").isPresent();
        Set<String> variables = new HashSet<>();
        keys.values().forEach(text -> variables.addAll(ReferenceCheck.namesIn(text)));
        for (var entry : new TreeMap<>(keys).entrySet()) {
            String key = entry.getKey();
            String lower = key.toLowerCase(Locale.ROOT);
            if (variables.contains(key)) {
                continue;
            }
            boolean taken = keys.containsKey(lower)
                    || (inheritsType && inherited.find(lower).isPresent());
            if (MEANT_AS_DEPENDENCIES.matcher(lower).matches() && !keys.containsKey("dependencies")) {
                warnIgnored(key, entry.getValue(), "dependencies", problems);
            } else if (!taken && KNOWN.matcher(lower).matches()) {
                if (typed) {
                    warnIgnored(key, entry.getValue(), lower, problems);
                } else {
                    keys.put(lower, entry.getValue());
                    keys.remove(key);
                }
            }
        }
    }

    private static void warnIgnored(String key, Text at, String meant, Problems problems) {
        problems.warn(at, "the key '%s' has no effect".formatted(key), "did you mean '" + meant + "'?");
    }
}
