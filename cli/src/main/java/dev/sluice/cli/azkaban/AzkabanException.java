package dev.sluice.cli.azkaban;

import org.jspecify.annotations.Nullable;

/** Azkaban refused a call, gave no answer, or gave one that cannot be used. */
final class AzkabanException extends RuntimeException {
    AzkabanException(String message) {
        this(message, null);
    }

    AzkabanException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
