package dev.sluice.jobs.type;

import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.wait.Awaited;
import java.io.IOException;

/** One check of a wait, as a job. That way it is advertised, placed and run like any other. */
record CheckJob(WaitKind kind) implements JobType {
    @Override
    public String name() {
        return Awaited.Check.jobTypeOf(kind.name());
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        return kind.check(job);
    }

    @Override
    public boolean keepsDataApart(JobProperties properties) {
        return true;
    }
}
