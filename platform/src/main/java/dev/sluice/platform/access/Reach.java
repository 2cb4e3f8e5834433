package dev.sluice.platform.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The projects that a list may show.
 *
 * @param ids null for all, deleted ones included
 */
public record Reach(@Nullable List<Long> ids) {

    public static final Reach ALL = new Reach(null);

    public boolean includes(long project) {
        return ids == null || ids.contains(project);
    }

    /** An SQL condition on a column of project ids. They are numbers, so they can stand in the text. */
    public String condition(String column) {
        if (ids == null) {
            return "true";
        }
        return "%s = any ('{%s}'::bigint[])"
                .formatted(
                        column,
                        String.join(",", ids.stream().map(String::valueOf).toList()));
    }
}
