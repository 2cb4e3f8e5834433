package dev.sluice.cli.project;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.flow.plan.Param;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "flows", description = "List a project's flows, and lock them.", footer = "sluice flows list sales")
public final class FlowsCommand extends RemoteCommand {

    /** For a command whose FLOW may be left out. */
    public static String onlyFlowOf(String project, Server server, String verb) {
        return LocalProject.onlyOne(
                flowsOf(project, server).stream().map(FlowView::id).toList(), verb);
    }

    @Command(description = "List the flows of the current version.", footer = "sluice flows list sales")
    void list(@Parameters(paramLabel = "PROJECT") String project) {
        reportAll(
                flowsOf(project, server()),
                "The project has no flow. 'sluice deploy' uploads a version.",
                new Table("FLOW", "FILE", "LOCKED", "PARAMETERS", "MESSAGE"),
                (table, it) -> table.row(
                        it.id(),
                        it.file(),
                        it.lock().locked(),
                        it.params().stream().map(Param::name).toList(),
                        it.lock().message()));
    }

    @Command(
            description = "Let no run of a flow start.",
            footer = "sluice flows lock sales daily --message 'Moving the warehouse'")
    void lock(
            @Parameters(paramLabel = "PROJECT") String project,
            @Parameters(paramLabel = "FLOW") String flow,
            @Option(names = "--message", paramLabel = "TEXT", description = "Shown to whoever tries.") @Nullable
                    String message) {
        report(set(project, flow, new FlowLock(true, message)), "Locked %s/%s.", project, flow);
    }

    @Command(description = "Undo a lock.", footer = "sluice flows unlock sales daily")
    void unlock(@Parameters(paramLabel = "PROJECT") String project, @Parameters(paramLabel = "FLOW") String flow) {
        report(set(project, flow, new FlowLock(false, null)), "Unlocked %s/%s.", project, flow);
    }

    private FlowLock set(String project, String flow, FlowLock lock) {
        return server().put(Route.to("/projects/{}/flows/lock", project).with("flow", flow), lock, FlowLock.class);
    }

    private static List<FlowView> flowsOf(String project, Server server) {
        return server.list(Route.to("/projects/{}/flows", project), FlowView.class);
    }
}
