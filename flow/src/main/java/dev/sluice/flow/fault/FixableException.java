package dev.sluice.flow.fault;

/** Something that a person has written or set up cannot be used. The message says what, and how to put it right. */
public abstract class FixableException extends RuntimeException {
    private final String what;
    private final String fix;

    /** Both parts are clauses, with no full stop. */
    protected FixableException(String what, String fix) {
        this.what = what;
        this.fix = fix;
    }

    @Override
    public String getMessage() {
        return what + ". Fix: " + fix + ".";
    }

    public String what() {
        return what;
    }

    public String fix() {
        return fix;
    }
}
