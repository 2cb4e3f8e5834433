package dev.sluice.flow.admission;

import org.jspecify.annotations.Nullable;

/**
 * Where a task that takes no slot is to run.
 *
 * @param executor null if there is none for it just now
 * @param obstacle why there is none, for a person
 */
public record Site(@Nullable Long executor, String obstacle) {
    static Site at(long executor) {
        return new Site(executor, "");
    }

    static Site nowhere(String obstacle) {
        return new Site(null, obstacle);
    }
}
