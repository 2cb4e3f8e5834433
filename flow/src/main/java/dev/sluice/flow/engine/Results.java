package dev.sluice.flow.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of all items of a {@code forEach}: under each key, a JSON array of its values.
 *
 * @param problem why some keys are missing
 */
record Results(Map<String, String> outputs, @Nullable String problem) {
    static final Results NONE = new Results(Map.of(), null);
}
