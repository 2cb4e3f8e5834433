package dev.sluice.flow.project;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Problem.Severity;
import dev.sluice.flow.secret.Sort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Compiles a project in either format to a plan. One loader serves any number of threads. */
public final class ProjectLoader {
    private final Set<String> jobTypes;
    private final Limits limits;

    /** @param jobTypes the types that can be run; any other gets a warning */
    public ProjectLoader(Set<String> jobTypes, Limits limits) {
        this.jobTypes = new TreeSet<>(jobTypes);
        this.limits = limits;
    }

    /**
     * Whatever is wrong with the project, or with the zip that it is in, comes back as problems.
     *
     * @throws IOException if the path does not exist or the disk fails
     */
    public LoadedProject load(Path zipOrFolder) throws IOException {
        return load(zipOrFolder, Map.of());
    }

    /** @param stored the names that the project has on its server; any other of such a sort gets a warning */
    public LoadedProject load(Path zipOrFolder, Map<Sort, Set<String>> stored) throws IOException {
        var problems = new Problems();
        try (var archive = Archive.open(zipOrFolder, limits)) {
            archive.warnings().forEach(problems::add);
            ProjectDraft project = read(archive, problems);
            checkGraph(project, problems);
            checkJobs(project, new StoredNameCheck(stored, problems), problems);
            archive.verify();
            ProjectPlan plan = problems.hasErrors() ? null : project.toPlan();
            if (plan != null) {
                WaitCheck.checkLinks(plan, problems);
            }
            return new LoadedProject(problems.hasErrors() ? null : plan, problems.list());
        } catch (ArchiveException e) {
            problems.add(e.problem());
            return new LoadedProject(null, problems.list());
        }
    }

    private ProjectDraft read(Archive archive, Problems problems) throws IOException {
        var definitions = new Definitions(archive, limits, problems);
        var project = new ProjectDraft(FileKind.isFlow2(archive.files()), definitions);
        if (project.flow2) {
            new Flow2Reader(definitions, project, limits, problems).read();
        } else {
            new Flow1Reader(definitions, project, problems).read();
        }
        checkFormat(project.flow2, definitions, problems);
        return project;
    }

    private static void checkFormat(boolean flow2, Definitions definitions, Problems problems) {
        List<String> read = definitions.all(flow2 ? FileKind.FLOW : FileKind.JOB);
        List<String> ignored = definitions.all(flow2 ? FileKind.JOB : FileKind.FLOW);
        if (!ignored.isEmpty()) {
            problems.add(
                    read.isEmpty() ? Severity.ERROR : Severity.WARNING,
                    new Text("", ignored.get(0), 0),
                    flow2
                            ? "the .job files are ignored, because a .project file makes this a Flow 2.0 project"
                            : "the .flow files are ignored, because there are .job files and no .project file",
                    flow2
                            ? "remove the .job files, or the .project file"
                            : "to use them instead, add flow.project with the line 'azkaban-flow-version: 2.0'");
        } else if (read.isEmpty()) {
            problems.error(
                    new Text("", "", 0),
                    "the project has no flow",
                    "add a file whose name ends in .flow or .job, in lower case");
        }
    }

    private void checkGraph(ProjectDraft project, Problems problems) {
        List<NodeDraft> order = Ordering.of(project, problems);
        if (order.size() == project.nodes.size()) {
            new FlowSizes(project, limits, problems).check(order);
            ConditionOrderCheck.check(project, order, problems);
            if (project.flow2) {
                OutputOrderCheck.check(order, problems);
            }
            new RuleChecks(problems).check(order);
        }
        project.flows.forEach(flow -> flow.checkFailureAction(problems));
    }

    private void checkJobs(ProjectDraft project, StoredNameCheck stored, Problems problems) {
        var keys = new JobCheck(project, jobTypes, limits, problems);
        var references = new ReferenceCheck(project.passedIn, stored, problems);
        var scripts = new ScriptCheck(project, problems);
        for (NodeDraft node : project.nodes) {
            references.check(node);
            IdleRules.check(node, project.flow2, problems);
            if (!node.isFlow()) {
                TypeKeysCheck.check(node, problems);
                scripts.check(node);
                keys.check(node);
                stored.checkConnection(node);
                if (node.type.value().equals(Node.WAIT)) {
                    WaitCheck.check(node, jobTypes, problems);
                }
                if (CommandCheck.runsCommands(node)) {
                    CommandCheck.check(node, project.passedIn, problems);
                }
            }
        }
    }
}
