package dev.sluice.flow.wait;

import dev.sluice.flow.fault.FixableException;

/** A wait cannot be used as it is written. */
public final class WaitException extends FixableException {
    private final String key;

    WaitException(String key, String what, String fix) {
        super(what, fix);
        this.key = key;
    }

    /** The key that is at fault, which the wait may lack. */
    public String key() {
        return key;
    }
}
