package dev.sluice.cli.graph;

import dev.sluice.cli.project.FlowsCommand;
import dev.sluice.cli.project.LocalProject;
import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.LoadedProject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "graph",
        customSynopsis = "sluice graph [--format=text|mermaid|dot] (PATH | --project=NAME) [FLOW]",
        description = "Print the graph of a flow, from a folder or zip or from a server.",
        footer = {"sluice graph . daily", "sluice graph --project sales daily --format dot | dot -Tsvg > daily.svg"})
public final class GraphCommand extends RemoteCommand implements Callable<Integer> {

    enum Format {
        TEXT,
        MERMAID,
        DOT
    }

    @Parameters(
            paramLabel = "[PATH] [FLOW]",
            hideParamSyntax = true,
            arity = "0..2",
            description = "A folder or zip, unless --project is given; the flow, if there are several.")
    private final List<String> words = new ArrayList<>();

    @Option(names = "--project", paramLabel = "NAME", description = "A project on the server.")
    private @Nullable String project;

    @Option(names = "--format", paramLabel = "text|mermaid|dot", description = "Default: text.")
    private Format format = Format.TEXT;

    @Override
    public Integer call() throws IOException {
        if (project == null ? words.isEmpty() : words.size() > 1) {
            throw new Misuse("Name either a folder or zip, or a project on the server with --project.");
        }
        List<FlowGraph.Node> nodes = project == null ? local() : deployed(project);
        if (wantsJson()) {
            printJson(nodes);
            return ExitCode.OK;
        }
        var layout = new Layout(nodes);
        terminal()
                .write(
                        switch (format) {
                            case TEXT -> Drawings.text(layout);
                            case MERMAID -> Drawings.mermaid(layout);
                            case DOT -> Drawings.dot(layout);
                        });
        return ExitCode.OK;
    }

    private List<FlowGraph.Node> deployed(String name) {
        String flow = words.isEmpty() ? FlowsCommand.onlyFlowOf(name, server(), "draw") : words.get(0);
        return server().get(Route.to("/projects/{}/flows/graph", name).with("flow", flow), FlowGraph.class)
                .nodes();
    }

    private List<FlowGraph.Node> local() throws IOException {
        var local = LocalProject.at(words.get(0));
        LoadedProject loaded = local.load(local.jobTypes());
        ProjectPlan plan = loaded.plan();
        if (plan == null) {
            loaded.errors().forEach(error -> terminal().note("%s", error.message()));
            throw new IOException("The project is not valid, so it has no graph.");
        }
        var graph = new Graph(plan, LocalProject.chooseFlow(plan, words.size() > 1 ? words.get(1) : null, "draw"));
        return graph.nodes().stream().skip(1).map(GraphCommand::describe).toList();
    }

    private static FlowGraph.Node describe(Node node) {
        return new FlowGraph.Node(
                node.path(),
                node.name(),
                node.enclosing().isRoot() ? null : node.enclosing().path(),
                node.plan().type(),
                node.plan().flow(),
                node.parents().stream().map(Node::name).toList(),
                node.plan().condition(),
                node.ownRules());
    }
}
