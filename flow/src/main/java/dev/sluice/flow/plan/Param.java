package dev.sluice.flow.plan;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parameter that a flow declares. One without a default has to be given.
 *
 * @param defaultValue may hold references, such as <code>${run.date}</code>
 * @param choices all that it may be, or for a list all that its items may be; empty for any
 */
public record Param(
        String name,
        Type type,
        @Nullable String defaultValue,
        List<String> choices,
        @Nullable BigDecimal min,
        @Nullable BigDecimal max,
        @Nullable String description) {
    public enum Type {
        STRING,
        INTEGER,
        NUMBER,
        BOOLEAN,
        DATE,
        LIST
    }
}
