package dev.sluice.contracts.run;

import java.util.List;

/**
 * What a command did to a run's nodes, or would do.
 *
 * @param cleared the paths of those that are decided again, and run if their gates open
 * @param marked the paths of those that end without running
 * @param killed the paths of the jobs and waits that are stopped
 */
public record Touched(RunView run, List<String> cleared, List<String> marked, List<String> killed) {}
