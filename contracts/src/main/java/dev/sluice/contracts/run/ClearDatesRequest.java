package dev.sluice.contracts.run;

import dev.sluice.contracts.access.InProject;

/**
 * Clears the same jobs in a flow's last run for each logical date of a range.
 *
 * @param from the first logical date, in each run's zone
 * @param to the last; a plain date means that whole day
 */
public record ClearDatesRequest(String project, String flow, String from, String to, ClearRequest clear)
        implements InProject {}
