package dev.sluice.contracts.project;

import org.jspecify.annotations.Nullable;

/**
 * What a file holds: {@code GET /{project}/versions/{version}/file?path}.
 *
 * @param size of the whole file, in bytes
 * @param text read as UTF-8; null if the file is not text
 * @param truncated whether the file goes on after its first MiB, which is all that is read
 */
public record FileText(long size, @Nullable String text, boolean truncated) {}
