package dev.sluice.contracts.secret;

import org.jspecify.annotations.Nullable;

/**
 * @param sql one statement that only reads
 * @param maxRows by default 1,000
 * @param timeoutSeconds by default the server's limit
 */
public record QueryRequest(
        String sql, @Nullable Integer maxRows, @Nullable Integer timeoutSeconds) {}
