package dev.sluice.contracts.project;

import dev.sluice.contracts.access.InProject;
import org.jspecify.annotations.Nullable;

/**
 * {@code POST} gives 201 and a {@link ProjectView}. The caller becomes its ADMIN. Errors:
 * PROJECT_EXISTS, INVALID_REQUEST for the name, TOO_LARGE for the description.
 *
 * @param name a letter, then letters, digits, {@code -}, {@code _} or {@code |}; at most 64 in all
 */
public record NewProject(String name, @Nullable String description) implements InProject {

    @Override
    public String project() {
        return name;
    }
}
