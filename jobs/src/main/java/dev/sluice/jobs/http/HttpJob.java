package dev.sluice.jobs.http;

import dev.sluice.jobs.child.ChildJob;
import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;

/** Sends one request. */
public final class HttpJob implements ChildJob {

    @Override
    public String name() {
        return "http";
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        return ChildJvm.launch(job, Exchanges.of(job, "url"));
    }
}
