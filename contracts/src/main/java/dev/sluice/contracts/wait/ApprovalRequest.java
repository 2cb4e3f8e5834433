package dev.sluice.contracts.wait;

import org.jspecify.annotations.Nullable;

/** @param job the path of the wait */
public record ApprovalRequest(String job, @Nullable String comment) {}
