package dev.sluice.contracts.project;

/**
 * A file of a version. {@code GET /{project}/versions/{version}/files} gives them all, by path.
 *
 * @param size unpacked, in bytes
 */
public record ProjectFile(String path, long size) {}
