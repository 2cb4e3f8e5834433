package dev.sluice.contracts.wait;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells a project's waits that something has happened.
 *
 * @param key which one it is, such as the date whose data has landed
 * @param data becomes the outputs of each wait that it meets
 */
public record EventRequest(
        String name, @Nullable String key, @Nullable Map<String, @Nullable Object> data) {}
