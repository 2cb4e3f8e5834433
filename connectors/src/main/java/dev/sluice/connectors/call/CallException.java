package dev.sluice.connectors.call;

import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.FileSystemException;
import java.util.Objects;

/** A call has failed, or what it waits for is not so yet. */
public final class CallException extends RuntimeException {
    private final int exitCode;

    public CallException(String message) {
        this(message, 1);
    }

    public CallException(String message, int exitCode) {
        super(message);
        this.exitCode = exitCode;
    }

    /** @param what a clause, which the innermost cause's words then follow */
    public static CallException because(String what, Throwable failure) {
        return new CallException(what + ": " + describe(failure));
    }

    int exitCode() {
        return exitCode;
    }

    private static String describe(Throwable failure) {
        String words = failure.toString();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException || cause instanceof UnresolvedAddressException) {
                return "the host's name is not known.";
            } else if (cause instanceof ConnectException) {
                words = Objects.toString(cause.getMessage(), "nothing answers there.");
            } else if (cause instanceof FileSystemException) {
                words = cause.toString();
            } else if (cause.getMessage() != null) {
                words = cause.getMessage();
            }
        }
        return words;
    }
}
