package dev.sluice.scheduler.capacity;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.capacity.JobList;
import dev.sluice.flow.admission.Job;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Run;
import dev.sluice.platform.access.AccessCheck;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/**
 * Lists jobs for one caller.
 *
 * @param readable by project id. The jobs of other projects are only counted.
 */
record JobLister(LongPredicate readable) {
    private static final int MOST_LISTED = 100;

    /** On the request's thread. */
    static JobLister forCaller(AccessCheck access) {
        List<Long> projects = access.reach(Permission.READ).ids();
        return new JobLister(projects == null ? project -> true : Set.copyOf(projects)::contains);
    }

    JobList list(List<Job> jobs) {
        return new JobList(
                jobs.size(),
                jobs.stream()
                        .filter(job -> readable.test(
                                job.ticket().run().settings().project().id()))
                        .limit(MOST_LISTED)
                        .map(JobLister::describe)
                        .toList());
    }

    private static JobList.ListedJob describe(Job job) {
        Run run = job.ticket().run();
        Placement placement = job.state().livePlacement();
        return new JobList.ListedJob(
                run.settings().id(),
                run.settings().project().name(),
                run.graph().flow().id(),
                job.node().path(),
                placement == null ? null : placement.executor());
    }
}
