package dev.sluice.scheduler.loop;

/** A failure that is put down to one thing, as a {@link dev.sluice.flow.fault.RunFault} is to a run. */
final class Fault extends RuntimeException {
    private final transient Object suspect;

    Fault(Object suspect, Throwable cause) {
        super("The loop failed over " + suspect, cause);
        this.suspect = suspect;
    }

    Object suspect() {
        return suspect;
    }
}
