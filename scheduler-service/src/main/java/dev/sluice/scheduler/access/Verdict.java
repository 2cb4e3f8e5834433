package dev.sluice.scheduler.access;

/** Whether a user who is not there to ask holds a permission. */
public enum Verdict {
    YES,
    NO,
    /** The gateway has yet to say who they are. Things stay as they are until {@code Duty.usersChanged} names them. */
    UNKNOWN
}
