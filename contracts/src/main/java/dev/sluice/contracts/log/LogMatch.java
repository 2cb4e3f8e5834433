package dev.sluice.contracts.log;

/**
 * A line of a log that holds the text that was searched for.
 *
 * @param offset of the line's first byte in the log
 * @param text the line, or about 300 characters of it around the match
 */
public record LogMatch(long run, String flow, String job, int attempt, long offset, String text) {}
