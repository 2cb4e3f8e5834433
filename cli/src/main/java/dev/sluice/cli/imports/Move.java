package dev.sluice.cli.imports;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What is the same for all projects.
 *
 * @param source Azkaban's address
 * @param zone Azkaban's
 * @param history how many of each flow's last runs to look at
 * @param jobThreads 0 for no limit; null if Azkaban's is not known
 */
record Move(
        String source,
        Target sluice,
        ZoneId zone,
        int history,
        @Nullable Integer jobThreads,
        boolean dryRun,
        Purpose purpose) {
    static final int USUAL_JOB_THREADS = 10;

    enum Purpose {
        IMPORT,
        /** An import that also replaces what has been changed in Sluice. */
        OVERWRITE,
        CUT_OVER
    }

    boolean overwrite() {
        return purpose == Purpose.OVERWRITE;
    }
}
