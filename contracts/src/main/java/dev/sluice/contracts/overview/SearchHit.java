package dev.sluice.contracts.overview;

import org.jspecify.annotations.Nullable;

/** A project, or one of its flows. */
public record SearchHit(String project, @Nullable String flow) {}
