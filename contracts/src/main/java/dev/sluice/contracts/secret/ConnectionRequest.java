package dev.sluice.contracts.secret;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes or changes a connection. What is left out stays as it is.
 *
 * @param kind needed for a new one: {@code jdbc}, {@code http}, {@code ssh}, {@code smtp}, or one that a plug-in adds
 * @param settings replace all the plain settings. One that is named like a password, or holds one as a URL can, is
 *     stored as write-only.
 * @param secrets write-only settings to set, or with null to remove. The others stay.
 * @param sharedWith the other projects whose jobs may use it
 */
public record ConnectionRequest(
        @Nullable String kind,
        @Nullable Map<String, String> settings,
        @Nullable Map<String, @Nullable String> secrets,
        @Nullable String description,
        @Nullable List<String> sharedWith) {

    @Override
    public String toString() {
        return "a connection";
    }
}
