package dev.sluice.cli;

import dev.sluice.cli.backfill.BackfillCommand;
import dev.sluice.cli.backfill.BackfillsCommand;
import dev.sluice.cli.capacity.ExecutorsCommand;
import dev.sluice.cli.capacity.PoolsCommand;
import dev.sluice.cli.graph.GraphCommand;
import dev.sluice.cli.imports.ImportCommand;
import dev.sluice.cli.login.LoginCommand;
import dev.sluice.cli.login.LogoutCommand;
import dev.sluice.cli.login.ServersCommand;
import dev.sluice.cli.login.WhoamiCommand;
import dev.sluice.cli.project.DeployCommand;
import dev.sluice.cli.project.FlowsCommand;
import dev.sluice.cli.project.InitCommand;
import dev.sluice.cli.project.ProjectsCommand;
import dev.sluice.cli.project.ValidateCommand;
import dev.sluice.cli.runs.Approvals;
import dev.sluice.cli.runs.JobControls;
import dev.sluice.cli.runs.LogsCommand;
import dev.sluice.cli.runs.RunControls;
import dev.sluice.cli.runs.RunsCommand;
import dev.sluice.cli.runs.StartCommand;
import dev.sluice.cli.runs.WhyCommand;
import dev.sluice.cli.schedule.SchedulesCommand;
import dev.sluice.cli.secret.ConnectionsCommand;
import dev.sluice.cli.secret.SecretsCommand;
import dev.sluice.cli.secret.VariablesCommand;
import dev.sluice.cli.user.GrantsCommand;
import dev.sluice.cli.user.ImportUsersCommand;
import dev.sluice.cli.user.TokensCommand;
import dev.sluice.cli.user.UsersCommand;
import java.util.ArrayList;
import java.util.List;

/** Every command, as the help lists them. Only the one that is called has its annotations read, which takes time. */
final class Commands {
    record Entry(String name, Class<?> type) {}

    record Section(String title, List<Entry> entries) {}

    static final List<Section> SECTIONS = List.of(
            section(
                    "Write a project",
                    new Entry("init", InitCommand.class),
                    new Entry("validate", ValidateCommand.class),
                    new Entry("graph", GraphCommand.class),
                    new Entry("run", RunCommand.class)),
            section(
                    "Connect",
                    new Entry("login", LoginCommand.class),
                    new Entry("logout", LogoutCommand.class),
                    new Entry("whoami", WhoamiCommand.class),
                    new Entry("servers", ServersCommand.class)),
            section(
                    "Deploy",
                    new Entry("deploy", DeployCommand.class),
                    new Entry("projects", ProjectsCommand.class),
                    new Entry("flows", FlowsCommand.class)),
            section(
                    "Start and look",
                    new Entry("start", StartCommand.class),
                    new Entry("wait", RunControls.Wait.class),
                    new Entry("runs", RunsCommand.class),
                    new Entry("logs", LogsCommand.class),
                    new Entry("why", WhyCommand.class)),
            section(
                    "Steer a run",
                    new Entry("pause", RunControls.Pause.class),
                    new Entry("resume", RunControls.Resume.class),
                    new Entry("kill", RunControls.Kill.class),
                    new Entry("retry", RunControls.Retry.class),
                    new Entry("rerun", RunControls.Rerun.class),
                    new Entry("clear", JobControls.Clear.class),
                    new Entry("mark", JobControls.Mark.class),
                    new Entry("approvals", Approvals.Pending.class),
                    new Entry("approve", Approvals.Approve.class),
                    new Entry("reject", Approvals.Reject.class)),
            section(
                    "Schedule",
                    new Entry("schedules", SchedulesCommand.class),
                    new Entry("backfill", BackfillCommand.class),
                    new Entry("backfills", BackfillsCommand.class)),
            section(
                    "Configure",
                    new Entry("secrets", SecretsCommand.class),
                    new Entry("variables", VariablesCommand.class),
                    new Entry("connections", ConnectionsCommand.class),
                    new Entry("pools", PoolsCommand.class),
                    new Entry("executors", ExecutorsCommand.class),
                    new Entry("users", UsersCommand.class),
                    new Entry("tokens", TokensCommand.class),
                    new Entry("grants", GrantsCommand.class)),
            section("Script", new Entry("api", ApiCommand.class), new Entry("completion", CompletionCommand.class)),
            section(
                    "Move in",
                    new Entry("import", ImportCommand.class),
                    new Entry("import-users", ImportUsersCommand.class)),
            section(
                    "Run a server",
                    new Entry("server", ServerCommand.class),
                    new Entry("executor", ExecutorCommand.class),
                    new Entry("move-database", MoveDatabaseCommand.class),
                    new Entry("split", SplitCommand.class),
                    new Entry("service", ServiceCommand.class),
                    new Entry("backup", BackupCommand.class),
                    new Entry("restore", RestoreCommand.class),
                    new Entry("reset-admin-password", ResetAdminPasswordCommand.class)));

    private Commands() {}

    /** The one that the arguments name, or else all of them, for the help or a suggestion. */
    static List<Entry> neededFor(String... args) {
        var all = new ArrayList<Entry>();
        for (Section section : SECTIONS) {
            for (Entry entry : section.entries()) {
                if (args.length > 0 && entry.name().equals(args[0])) {
                    return List.of(entry);
                }
                all.add(entry);
            }
        }
        return all;
    }

    private static Section section(String title, Entry... entries) {
        return new Section(title, List.of(entries));
    }
}
