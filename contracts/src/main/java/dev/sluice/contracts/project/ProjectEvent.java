package dev.sluice.contracts.project;

import java.time.Instant;

/**
 * Who did what: {@code GET /{project}/log?limit&cursor&skip} gives a page of these, at most 1000, newest first.
 *
 * @param user {@code sluice} for what the service did by itself
 */
public record ProjectEvent(long id, Instant at, String user, Type type, String message) {

    public enum Type {
        CREATED,
        DELETED,
        DESCRIPTION,
        UPLOADED,
        RESTORED,
        PURGED,
        USER_GRANT,
        GROUP_GRANT,
        PROXY_USER,
        JOB_OVERRIDE,
        FLOW_LOCK,
        SCHEDULE,
        /** A variable, a secret or a connection was changed. */
        SECRET
    }
}
