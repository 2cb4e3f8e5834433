package dev.sluice.project.secret;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.secret.ConnectionRequest;
import dev.sluice.contracts.secret.SecretRequest;
import dev.sluice.contracts.secret.VariableRequest;
import dev.sluice.flow.secret.Passwords;
import dev.sluice.flow.secret.Sort;
import dev.sluice.platform.problem.ApiException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A checked request about an entry of any sort. What is null stays as it is. No refusal quotes a value.
 *
 * @param secrets null for one that is to go
 */
record Change(
        Sort sort,
        @Nullable String kind,
        @Nullable Map<String, String> plain,
        Map<String, @Nullable String> secrets,
        @Nullable String description,
        @Nullable List<String> sharedWith) {

    private static final Pattern KIND = Pattern.compile("[a-z][a-z0-9_.-]{0,63}");
    private static final Pattern KEY = Pattern.compile("(?!kind$)\\w[\\w.-]{0,127}");

    Change {
        if (description != null && !Passwords.in(description).isEmpty()) {
            throw invalid("The description seems to hold a password, and anyone who may read the project sees it."
                    + " Leave that out.");
        }
    }

    static Change of(VariableRequest request) {
        String value = request.value();
        if (value != null && !Passwords.in(value).isEmpty()) {
            throw invalid("The value seems to hold a password, and variables are stored and shown in clear."
                    + " Save it as a secret or a connection.");
        }
        Map<String, String> plain = value == null ? null : Map.of(Entry.VALUE, value);
        return new Change(Sort.VARIABLE, null, plain, new HashMap<>(), request.description(), request.sharedWith());
    }

    static Change of(SecretRequest request) {
        var secrets = new HashMap<String, @Nullable String>();
        if (request.value() != null) {
            secrets.put(Entry.VALUE, request.value());
        }
        return new Change(Sort.SECRET, null, null, secrets, request.description(), request.sharedWith());
    }

    static Change of(ConnectionRequest request) {
        String kind = request.kind() == null ? null : request.kind().strip().toLowerCase(Locale.ROOT);
        if (kind != null && !KIND.matcher(kind).matches()) {
            throw invalid("'kind' must be one word, such as jdbc, http, ssh or smtp.");
        }
        var secrets = new HashMap<String, @Nullable String>();
        if (request.secrets() != null) {
            request.secrets().forEach((key, value) -> secrets.put(checkKey(key), value));
        }
        var plain = new TreeMap<String, String>();
        Objects.requireNonNullElse(request.settings(), Map.<String, String>of()).forEach((key, value) -> {
            if (secrets.get(checkKey(key)) != null) {
                throw invalid("'%s' is in both 'settings' and 'secrets'. Give it once.".formatted(key));
            }
            if (Passwords.isSecret(key, value)) {
                secrets.put(key, value);
            } else {
                plain.put(key, value);
                secrets.put(key, null);
            }
        });
        return new Change(
                Sort.CONNECTION,
                kind,
                request.settings() == null ? null : plain,
                secrets,
                request.description(),
                request.sharedWith());
    }

    /** Refuses a change that is not enough for a new entry. */
    void requireComplete() {
        if (sort == Sort.CONNECTION ? kind == null : plain == null && secrets.isEmpty()) {
            throw invalid("A new %s needs a '%s'.".formatted(sort.noun(), sort == Sort.CONNECTION ? "kind" : "value"));
        }
    }

    /** Whether some of the entry's write-only settings stay. */
    boolean keepsSecretsOf(Entry entry) {
        return !secrets.keySet().containsAll(entry.secretKeys());
    }

    boolean keepsContentOf(Entry entry) {
        return keepsSecretsOf(entry) || (plain == null && !entry.plain().isEmpty());
    }

    Map<String, String> plainOver(Map<String, String> before) {
        var after = new TreeMap<>(plain == null ? before : plain);
        after.keySet().removeIf(key -> secrets.get(key) != null);
        return after;
    }

    Map<String, String> secretsOver(Map<String, String> before) {
        var after = new TreeMap<>(before);
        secrets.forEach((key, value) -> after.compute(key, (same, old) -> value));
        return after;
    }

    @Override
    public String toString() {
        return "a change to a " + sort.noun();
    }

    private static String checkKey(String key) {
        if (!KEY.matcher(key).matches()) {
            throw invalid(
                    "The name of a setting has at most 128 letters, digits, '_', '.' and '-', and is not 'kind'.");
        }
        return key;
    }

    private static ApiException invalid(String why) {
        return new ApiException(ErrorCode.INVALID_REQUEST, why);
    }
}
