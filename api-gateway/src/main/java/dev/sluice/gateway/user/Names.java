package dev.sluice.gateway.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** The rule for the names of users, groups, roles and tokens. */
public final class Names {
    private static final int LONGEST = 200;
    /** No character that cannot be seen, and not what a URL's path would swallow. */
    private static final Pattern VALID = Pattern.compile("(?!\\.\\.?$)\\P{C}{1," + LONGEST + "}");
    /** A user's groups travel in a header of every call between the services. */
    private static final int LONGEST_LIST = 12_000;

    private Names() {}

    static boolean isValid(String name) {
        return VALID.matcher(name).matches();
    }

    /** The name without the spaces around it. */
    public static String checked(String kind, String name) {
        if (!isValid(name.strip())) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "The name of a %s must have 1 to %d characters, all printable, and be neither . nor .."
                            .formatted(kind, LONGEST));
        }
        return name.strip();
    }

    /** Sorted, and each once. */
    public static List<String> checked(String kind, Collection<String> names) {
        List<String> all = names.stream()
                .map(name -> checked(kind, name))
                .distinct()
                .sorted()
                .toList();
        if (String.join("\",\"", all).getBytes(UTF_8).length > LONGEST_LIST) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "These %d %s names take more than %d bytes together. Use fewer."
                            .formatted(all.size(), kind, LONGEST_LIST));
        }
        return all;
    }
}
