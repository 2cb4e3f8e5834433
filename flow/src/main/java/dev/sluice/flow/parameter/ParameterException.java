package dev.sluice.flow.parameter;

import dev.sluice.flow.fault.FixableException;

/** A parameter is missing, or has a value that it may not have. */
public final class ParameterException extends FixableException {
    ParameterException(String what, String fix) {
        super(what, fix);
    }
}
