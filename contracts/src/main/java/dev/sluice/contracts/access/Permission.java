package dev.sluice.contracts.access;

import java.util.Collection;

/** Azkaban's permissions. ADMIN includes the others; no other includes any. */
public enum Permission {
    READ,
    WRITE,
    EXECUTE,
    SCHEDULE,
    /** Only a role can give it. */
    CREATEPROJECTS,
    ADMIN;

    public boolean isIn(Collection<Permission> held) {
        return held.contains(this) || held.contains(ADMIN);
    }
}
