package dev.sluice.contracts.project;

import org.jspecify.annotations.Nullable;

/** A project, or one of its flows. */
public record SearchHit(String project, @Nullable String flow) {}
