package dev.sluice.scheduler.dependency;

import dev.sluice.contracts.wait.FlowDependencies;
import dev.sluice.contracts.wait.FlowDependencies.FlowDependency;
import dev.sluice.contracts.wait.FlowDependencies.FlowStart;
import dev.sluice.flow.project.Problem;
import dev.sluice.flow.wait.FlowLink;
import dev.sluice.flow.wait.FlowLinks;
import dev.sluice.flow.wait.FlowLinks.Edge;
import dev.sluice.flow.wait.FlowLinks.Flow;
import dev.sluice.platform.access.Reach;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.rows.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The links between flows as people see them. It needs the leader. */
@Component
public final class Dependencies {
    private static final int MOST_WARNINGS = 100;

    /** @param cycle the shortest that it is part of; empty if there is none */
    private record Link(Edge edge, List<Edge> cycle) {}

    private final RunLoop loop;
    private final Catalog catalog;
    private final Upstreams upstreams;
    private final Owners owners;
    private final Rows rows;

    Dependencies(RunLoop loop, Catalog catalog, Upstreams upstreams, Owners owners, Rows rows) {
        this.loop = loop;
        this.catalog = catalog;
        this.upstreams = upstreams;
        this.owners = owners;
        this.rows = rows;
    }

    /** For whoever uploaded the project: what is wrong with its links that name a project. */
    public List<Problem> warnings(long projectId) {
        List<Link> links = select(all -> all.of(projectId).stream()
                .filter(edge -> edge.link().upstream().project() != null)
                .toList());
        Project project =
                links.isEmpty() ? null : catalog.findProject(projectId).orElse(null);
        if (project == null) {
            return List.of();
        }
        String user = uploaderOf(project);
        owners.learn(List.of(user));
        var warnings = new ArrayList<Problem>();
        for (Link found : links) {
            FlowLink link = found.edge().link();
            if (upstreams.find(link.upstream(), projectId, user) instanceof Upstreams.Missing missing) {
                warnings.add(warning(
                        link,
                        "this %s the flow %s, but %s".formatted(link.verb(), link.upstream(), missing.why()),
                        "correct the name, upload that flow, or ask its project's admin for READ"));
            } else if (!found.cycle().isEmpty()) {
                warnings.add(warning(
                        link,
                        FlowLinks.inWords(found.cycle(), flow -> upstreams.mayRead(user, flow.project())),
                        "remove one of these dependencies"));
            }
            if (warnings.size() == MOST_WARNINGS) {
                break;
            }
        }
        return warnings;
    }

    /** @param readable the projects that the caller may read */
    FlowDependencies of(Project project, String name, Reach readable) {
        var flow = new Flow(project.name(), name);
        Predicate<Flow> mayName = other -> catalog.findProject(other.project())
                .filter(found -> readable.includes(found.id()))
                .isPresent();
        List<Link> downstream = select(all -> all.downstreamOf(flow));
        List<FlowDependency> shown = downstream.stream()
                .filter(link -> readable.includes(link.edge().projectId()))
                .map(link ->
                        view(link, link.edge().project(), link.edge().link().flow(), mayName))
                .toList();
        List<FlowDependency> upstream = select(all -> all.upstreamOf(flow)).stream()
                .map(link -> {
                    var named = link.edge().link().upstream();
                    return view(link, named.projectOr(project.name()), named.flow(), mayName);
                })
                .toList();
        return new FlowDependencies(upstream, shown, downstream.size() - shown.size());
    }

    private FlowDependency view(Link found, String project, String flow, Predicate<Flow> mayName) {
        Edge edge = found.edge();
        FlowLink link = edge.link();
        if (!mayName.test(edge.upstream())) {
            String why = "there is no project '%s' in which you have READ".formatted(project);
            return new FlowDependency(project, flow, link.job(), link.on(), why, null);
        }
        return new FlowDependency(
                project,
                flow,
                link.job(),
                link.on(),
                problemWith(found, mayName),
                link.startsItsFlow() ? lastStart(edge) : null);
    }

    private @Nullable String problemWith(Link found, Predicate<Flow> mayName) {
        Edge edge = found.edge();
        var upstream = catalog.findProject(edge.projectId())
                .map(own -> upstreams.find(edge.link().upstream(), own.id(), uploaderOf(own)));
        if (upstream.orElse(null) instanceof Upstreams.Missing missing) {
            return missing.why();
        }
        return found.cycle().isEmpty() ? null : FlowLinks.inWords(found.cycle(), mayName);
    }

    private @Nullable FlowStart lastStart(Edge edge) {
        return rows.find(
                        FlowStart.class,
                        "select * from flow_start where link = ? order by after_run desc limit 1",
                        StartRow.idOf(edge))
                .orElse(null);
    }

    private String uploaderOf(Project project) {
        return catalog.currentVersion(project).upload().uploadedBy();
    }

    private List<Link> select(Function<FlowLinks, Collection<Edge>> wanted) {
        return loop.call((term, now) -> {
            FlowLinks all = term.duty(Links.class).all();
            List<Link> links = wanted.apply(all).stream()
                    .map(edge ->
                            new Link(edge, all.cycleThrough(edge, any -> true).orElse(List.of())))
                    .toList();
            return () -> links;
        });
    }

    private static Problem warning(FlowLink link, String what, String fix) {
        return new Problem(Problem.Severity.WARNING, link.file(), link.line(), what, fix);
    }
}
