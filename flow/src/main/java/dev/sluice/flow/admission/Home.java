package dev.sluice.flow.admission;

/**
 * The executor on which a run's jobs of one queue share their working directory.
 *
 * @param used whether a job has succeeded there, so that later ones may need its files
 */
public record Home(long executor, boolean used) {}
