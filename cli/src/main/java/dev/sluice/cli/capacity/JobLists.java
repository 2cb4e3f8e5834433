package dev.sluice.cli.capacity;

import dev.sluice.cli.terminal.Table;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.capacity.JobList;

final class JobLists {
    private JobLists() {}

    /** Adds a fact with their number, and a row for each that the reader may see. */
    static Table add(Table facts, String title, JobList jobs) {
        facts.fact(title, Text.count(jobs.count(), "job"));
        for (var job : jobs.jobs()) {
            facts.row(" ", "run " + job.run() + " of " + job.project() + "/" + job.flow() + ": " + job.job());
        }
        return facts;
    }
}
