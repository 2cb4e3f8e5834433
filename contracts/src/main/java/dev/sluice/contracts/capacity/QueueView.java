package dev.sluice.contracts.capacity;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name by which jobs ask for certain executors.
 *
 * @param executors the ids of those that serve it and are being heard from
 * @param projects those that may use it, as far as the caller may read them; null if all may
 */
public record QueueView(
        String name, List<Long> executors, @Nullable List<String> projects, JobList running, JobList waiters) {}
