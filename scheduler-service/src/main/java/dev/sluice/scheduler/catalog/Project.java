package dev.sluice.scheduler.catalog;

import dev.sluice.contracts.catalog.OsAccess;
import dev.sluice.contracts.project.Grant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A project that has not been deleted.
 *
 * @param version the current one; null before the first upload
 * @param locks the message of each locked flow
 * @param jobThreads the limit on jobs at once that its runs had in Azkaban
 * @param awaitsCutOver whether its schedules are still Azkaban's to run
 */
public record Project(
        long id,
        String name,
        @Nullable Integer version,
        Map<String, String> locks,
        List<Grant> grants,
        OsAccess osAccess,
        @Nullable Integer jobThreads,
        boolean awaitsCutOver) {

    public boolean isLikeButForLocksAndGrants(Project other) {
        return other.equals(
                new Project(id, name, version, other.locks, other.grants, osAccess, jobThreads, awaitsCutOver));
    }
}
