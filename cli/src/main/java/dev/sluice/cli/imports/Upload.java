package dev.sluice.cli.imports;

import static java.util.stream.Collectors.toSet;

import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.LoadedProject;
import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.jobs.type.JobTypes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;

/** A project's newest zip in Azkaban, in a temporary file, and what Sluice makes of it. */
final class Upload implements AutoCloseable {
    private static final Set<String> BUILT_IN = JobTypes.builtIn().names();
    private static final Set<String> NEED_A_CLIENT =
            Set.of("hadoopJava", "hadoopShell", "hive", "pig", "spark", "python", "ruby");

    private final Path file;
    private final List<String> flows;
    private String fileName = "";
    private String digest = "";
    private ProjectPlan plan = new ProjectPlan(List.of(), Map.of(), Map.of());

    private Upload(List<String> flows) {
        this.flows = flows;
        try {
            this.file = Files.createTempFile("sluice-import-", ".zip");
            file.toFile().deleteOnExit();
        } catch (IOException e) {
            throw new UncheckedIOException("There is no room for its zip (%s).".formatted(e), e);
        }
    }

    /** It has no flows if nothing was uploaded, or the findings have failed. */
    static Upload fetch(AzkabanProject project, Move move, Findings findings) {
        var upload = new Upload(project.flows());
        if (!upload.flows.isEmpty()) {
            findings.attempt("", () -> upload.load(project, move, findings));
        }
        return upload;
    }

    Path file() {
        return file;
    }

    String fileName() {
        return fileName;
    }

    String digest() {
        return digest;
    }

    /** As Azkaban lists them. */
    List<String> flows() {
        return flows;
    }

    /** As Sluice reads them. */
    List<FlowPlan> plans() {
        return List.copyOf(plan.flows().values());
    }

    Optional<Graph> graph(String flow) {
        return plan.flow(flow).map(found -> new Graph(plan, found));
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(file.toFile());
    }

    private void load(AzkabanProject project, Move move, Findings findings) {
        List<ExecutorView> executors = move.sluice().executors();
        fileName = project.download(file);
        var types = new HashSet<>(BUILT_IN);
        executors.forEach(executor -> types.addAll(executor.types()));
        try (InputStream content = Files.newInputStream(file)) {
            digest = DigestUtils.sha256Hex(content);
            LoadedProject loaded = new ProjectLoader(types, Limits.DEFAULTS).load(file);
            // The import has told the warnings, and knew which of them Azkaban's conf folder settles.
            (move.purpose() == Move.Purpose.CUT_OVER ? loaded.errors() : loaded.problems()).forEach(findings::add);
            plan = Optional.ofNullable(loaded.plan()).orElse(plan);
        } catch (IOException e) {
            throw new UncheckedIOException("Its zip cannot be read (%s).".formatted(e), e);
        }
        checkClients(executors, findings);
    }

    private void checkClients(List<ExecutorView> executors, Findings findings) {
        Set<String> withClient = executors.stream()
                .flatMap(executor -> executor.clients().keySet().stream())
                .collect(toSet());
        plan.nodes().stream()
                .map(NodePlan::type)
                .filter(type -> NEED_A_CLIENT.contains(type) && !withClient.contains(type))
                .forEach(type -> findings.warn(
                        "No executor has found a client for jobs of type '%s'. Install it, or say where it is.", type));
    }
}
