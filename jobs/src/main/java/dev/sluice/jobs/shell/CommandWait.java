package dev.sluice.jobs.shell;

import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import dev.sluice.jobs.type.WaitKind;
import java.io.IOException;

/** Waits until {@code command} succeeds as a shell script. */
public final class CommandWait implements WaitKind {

    @Override
    public String name() {
        return "command";
    }

    @Override
    public Launch check(JobContext job) throws IOException {
        return ShellJob.launch(job, "command");
    }
}
