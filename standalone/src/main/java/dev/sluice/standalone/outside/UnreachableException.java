package dev.sluice.standalone.outside;

/** A server does not answer, which may pass by itself. The message is meant for the user as it stands. */
public final class UnreachableException extends RuntimeException {
    public UnreachableException(String message, Throwable cause) {
        super(message, cause);
    }
}
