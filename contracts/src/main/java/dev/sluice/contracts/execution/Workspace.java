package dev.sluice.contracts.execution;

import java.util.UUID;

/**
 * The working directory that a run's jobs share on one executor, and the project version to fill it from.
 *
 * @param uuid tells this run from one with the same id in an earlier installation
 * @param digest the archive's SHA-256. If the directory was filled from another, this version is laid over it.
 * @param used whether a job of the run has finished on this executor. If the directory is then missing, the attempt
 *     fails, so that it cannot succeed without the earlier jobs' files.
 */
public record Workspace(long run, UUID uuid, long project, int version, String digest, boolean used) {
    /** An empty folder, for a task that belongs to no run. */
    public static Workspace withoutRun(long project) {
        return new Workspace(0, new UUID(0, 0), project, 0, "", false);
    }

    public boolean hasRun() {
        return run != 0;
    }
}
