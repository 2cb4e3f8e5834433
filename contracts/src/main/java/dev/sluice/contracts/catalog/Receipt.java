package dev.sluice.contracts.catalog;

import dev.sluice.flow.project.Problem;
import java.util.List;

/**
 * The scheduler's reply to a {@link ProjectState}.
 *
 * @param warnings about schedules that are now suspended or broken, and about pools, queues and other projects' flows
 *     that jobs would wait for in vain
 */
public record Receipt(List<Problem> warnings) {}
