package dev.sluice.contracts.secret;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes or changes a variable. What is left out stays as it is.
 *
 * @param value needed for a new one
 * @param sharedWith the other projects whose jobs may use it
 */
public record VariableRequest(
        @Nullable String value,
        @Nullable String description,
        @Nullable List<String> sharedWith) {}
