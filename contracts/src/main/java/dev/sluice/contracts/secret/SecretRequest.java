package dev.sluice.contracts.secret;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes or changes a secret. What is left out stays as it is.
 *
 * @param value needed for a new one. It can never be read back.
 * @param sharedWith the other projects whose jobs may use it
 */
public record SecretRequest(
        @Nullable String value,
        @Nullable String description,
        @Nullable List<String> sharedWith) {

    @Override
    public String toString() {
        return "a secret";
    }
}
