package dev.sluice.jobs.type;

import dev.sluice.flow.secret.ConnectionTasks;
import java.io.IOException;

/** The test of a connection, as a job. That way it is advertised, placed and run like any other. */
record ConnectionTestJob(ConnectionKind kind) implements JobType {

    @Override
    public String name() {
        return ConnectionTasks.testOf(kind.name());
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        return kind.test(job, job.connection(job.properties().require("connection"), kind.name()));
    }
}
