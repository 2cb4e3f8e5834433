package dev.sluice.jobs.http;

import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import dev.sluice.jobs.type.WaitKind;
import java.io.IOException;

/** Waits until a request would succeed as a job. */
public final class HttpWait implements WaitKind {

    @Override
    public String name() {
        return "http";
    }

    @Override
    public Launch check(JobContext job) throws IOException {
        boolean ownKey = job.properties().settings().written("http") != null;
        return ChildJvm.launch(job, Exchanges.of(job, ownKey ? "http" : "url"));
    }
}
