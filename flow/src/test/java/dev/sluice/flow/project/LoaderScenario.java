package dev.sluice.flow.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.ProjectPlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

/** Loads projects that are given as file names and texts in turn. */
abstract class LoaderScenario {
    static final String MARKER = "azkaban-flow-version: 2.0\n";

    @TempDir
    Path temp;

    Set<String> types = Set.of("command", "noop", "javaprocess");
    Limits limits = Limits.DEFAULTS;

    LoadedProject load(Zips zip) {
        try {
            return new ProjectLoader(types, limits).load(zip.writeIn(temp));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The plan of a project that has no problem at all. */
    ProjectPlan plan(String... files) {
        LoadedProject loaded = load(Zips.of(files));
        assertThat(messages(loaded.problems())).isEmpty();
        return loaded.plan();
    }

    List<String> errors(String... files) {
        LoadedProject loaded = load(Zips.of(files));
        assertThat(loaded.plan()).isNull();
        return messages(loaded.errors());
    }

    List<String> warnings(String... files) {
        LoadedProject loaded = load(Zips.of(files));
        assertThat(messages(loaded.errors())).isEmpty();
        return messages(loaded.warnings());
    }

    static List<String> messages(List<Problem> problems) {
        return problems.stream().map(Problem::message).toList();
    }

    static NodePlan node(ProjectPlan plan, String name) {
        return plan.nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Each node of the unfolded flow, as {@code path} or {@code path<parent,parent}. */
    static List<String> shape(ProjectPlan plan, String flow) {
        return new Graph(plan, plan.flow(flow).orElseThrow())
                .nodes().stream()
                        .skip(1)
                        .map(node -> node.path()
                                + (node.parents().isEmpty() ? "" : "<")
                                + node.parents().stream().map(Node::name).collect(Collectors.joining(",")))
                        .toList();
    }
}
