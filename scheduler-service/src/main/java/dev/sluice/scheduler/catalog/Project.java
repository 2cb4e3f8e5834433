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
 */
public record Project(
        long id,
        String name,
        @Nullable Integer version,
        Map<String, String> locks,
        List<Grant> grants,
        OsAccess osAccess) {}
