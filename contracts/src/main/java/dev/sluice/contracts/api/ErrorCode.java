package dev.sluice.contracts.api;

/** The {@code code} of an RFC 9457 error reply, for programs. Its {@code detail} is for people. */
public enum ErrorCode {
    INVALID_REQUEST(400),
    /** A schedule's cron, zone, date or the like cannot be read. */
    INVALID_TIMING(400),
    /** A schedule would never start a run, like a one-off in the past. */
    NEVER_DUE(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    PROJECT_NOT_FOUND(404),
    VERSION_NOT_FOUND(404),
    FLOW_NOT_FOUND(404),
    RUN_NOT_FOUND(404),
    JOB_NOT_FOUND(404),
    ATTEMPT_NOT_FOUND(404),
    SCHEDULE_NOT_FOUND(404),
    CALENDAR_NOT_FOUND(404),
    BACKFILL_NOT_FOUND(404),
    POOL_NOT_FOUND(404),
    EXECUTOR_NOT_FOUND(404),
    USER_NOT_FOUND(404),
    PROJECT_EXISTS(409),
    FLOW_LOCKED(409),
    /** The work is not an admin's alone, and the server has no other OS user than its own to run it as. */
    NO_JOB_USER(409),
    ALREADY_RUNNING(409),
    /** The run has ended, so it cannot be killed, paused or retried. */
    RUN_ENDED(409),
    /** The request does not fit the thing's present state in some other way. */
    CONFLICT(409),
    /** The log was deleted because of its age. */
    LOG_EXPIRED(410),
    TOO_LARGE(413),
    /** The reply's {@code problems} lists each fault with its file, line and fix. */
    INVALID_PROJECT(422),
    /** A backfill of this flow would seem to do the same work for every date. It can be forced. */
    DATE_NOT_USED(422),
    /** An ad-hoc query was refused, by Sluice or by the database, or ran out of time. */
    QUERY_FAILED(422),
    /** Too many streams are open, or logins have failed too often; then {@code retryAfterSeconds} says how long to wait. */
    THROTTLED(429),
    INTERNAL(500),
    UNAVAILABLE(503);

    private final int httpStatus;

    ErrorCode(int httpStatus) {
        this.httpStatus = httpStatus;
    }

    public int httpStatus() {
        return httpStatus;
    }
}
