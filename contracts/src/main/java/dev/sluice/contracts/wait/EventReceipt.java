package dev.sluice.contracts.wait;

import java.time.Instant;

/** @param met how many waits it has met so far; it is kept for those that begin later */
public record EventReceipt(Instant postedAt, int met) {}
