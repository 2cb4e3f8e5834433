package dev.sluice.contracts.imports;

import org.jspecify.annotations.Nullable;

/**
 * {@code PUT /api/v1/imports/projects/{project}} marks a project as one that is being moved, and gives an {@link
 * ImportView}. Repeating it does not undo a cut-over.
 *
 * @param source the address of its Azkaban
 * @param jobThreads the most jobs that one of its runs has at work at once, in every version; null for no such limit
 */
public record ImportRequest(String source, @Nullable Integer jobThreads) {}
