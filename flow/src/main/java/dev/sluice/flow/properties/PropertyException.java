package dev.sluice.flow.properties;

import dev.sluice.flow.fault.FixableException;

/** A property that a job needs is missing, or its value cannot be worked out or used. */
public final class PropertyException extends FixableException {

    public PropertyException(String what, String fix) {
        super(what, fix);
    }

    static PropertyException unset(String key, boolean blank) {
        return new PropertyException(
                "The property '%s' is %s".formatted(key, blank ? "empty" : "not set"),
                "give '%s' a value in the job".formatted(key));
    }
}
