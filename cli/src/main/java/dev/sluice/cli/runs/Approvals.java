package dev.sluice.cli.runs;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.wait.ApprovalRequest;
import dev.sluice.contracts.wait.ApprovalView;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands for jobs that wait for a person. */
public final class Approvals {
    private Approvals() {}

    @Command(
            name = "approvals",
            description = "List the jobs that wait for approval.",
            footer = "sluice approvals sales")
    public static final class Pending extends RemoteCommand implements Runnable {
        @Parameters(paramLabel = "PROJECT", arity = "0..1")
        private @Nullable String project;

        @Override
        public void run() {
            reportAll(
                    pending(server(), project),
                    "Nothing waits for approval.",
                    new Table("RUN", "PROJECT", "FLOW", "JOB", "SINCE", "YOURS", "QUESTION"),
                    (table, it) -> table.row(
                            it.run(), it.project(), it.flow(), it.job(), it.since(), it.mayDecide(), it.question()));
        }
    }

    abstract static class Decision extends RunCommandBase implements Runnable {
        @Parameters(
                index = "1",
                paramLabel = "JOB",
                arity = "0..1",
                description = "Needed if several of the run's wait.")
        private @Nullable String job;

        @Option(names = "--comment", paramLabel = "TEXT", description = "For the run's journal.")
        private @Nullable String comment;

        final void decide(String action, String done) {
            String path = job == null ? onlyOneWaiting() : job;
            report(
                    target().act(action, new ApprovalRequest(path, comment)),
                    "%s %s in run %s.",
                    done,
                    path,
                    target().id());
        }

        private String onlyOneWaiting() {
            RunView run = target().view();
            List<String> jobs = pending(server(), run.project()).stream()
                    .filter(approval -> approval.run() == run.id())
                    .map(ApprovalView::job)
                    .toList();
            if (jobs.isEmpty()) {
                throw new IllegalStateException(
                        "Nothing in run %s waits for approval. 'sluice approvals' lists what does."
                                .formatted(run.id()));
            }
            if (jobs.size() > 1) {
                throw new Misuse("Name the job. These wait for approval: " + String.join(", ", jobs));
            }
            return jobs.get(0);
        }
    }

    @Command(
            name = "approve",
            description = "Let a job that waits for approval pass.",
            footer = "sluice approve 42 sign-off --comment Checked")
    public static final class Approve extends Decision {
        @Override
        public void run() {
            decide("approve", "Approved");
        }
    }

    @Command(
            name = "reject",
            description = "Fail a job that waits for approval.",
            footer = "sluice reject 42 --comment 'Totals are off'")
    public static final class Reject extends Decision {
        @Override
        public void run() {
            decide("reject", "Rejected");
        }
    }

    private static List<ApprovalView> pending(Server server, @Nullable String project) {
        return server.pages(Route.to("/approvals").with("project", project), ApprovalView.class);
    }
}
