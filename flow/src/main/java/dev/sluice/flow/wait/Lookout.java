package dev.sluice.flow.wait;

import java.time.Instant;

/** Finds out, for some kinds of wait, whether they are met. It tells {@link Waits}, at once or later. */
public interface Lookout {
    /** Has to be answered. Further answers may follow unasked. */
    void look(Wait wait, Instant now);

    /** The wait is over, whether or not it was ever looked at. */
    void forget(Wait wait);
}
