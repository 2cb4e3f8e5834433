package dev.sluice.contracts.catalog;

import java.util.List;
import java.util.Set;

/**
 * What decides the OS users that a project's jobs may run as.
 *
 * @param confinedVersions those that someone who is no admin has uploaded, or has overridden a job of
 * @param confinedValues whether such a person was the last to set a variable, secret or connection that it can use
 */
public record OsAccess(List<String> proxyUsers, Set<Integer> confinedVersions, boolean confinedValues) {

    public static final OsAccess NONE = new OsAccess(List.of(), Set.of(), false);

    public boolean confines(int version) {
        return confinedValues || confinedVersions.contains(version);
    }
}
