package dev.sluice.flow.plan;

import org.jspecify.annotations.Nullable;

/**
 * A node that is run once for each item of a list.
 *
 * @param list as written: a reference, a JSON array, or items with commas between them
 * @param concurrency how many items may be under way at once
 */
public record ForEach(String list, @Nullable Integer concurrency) {}
