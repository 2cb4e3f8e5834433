package dev.sluice.cli.imports;

import dev.sluice.cli.azkaban.Azkaban;
import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.cli.azkaban.Conf;
import dev.sluice.cli.azkaban.Timetables;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.contracts.imports.ImportView;
import dev.sluice.flow.admission.Policy;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "azkaban",
        description = "Copy from a live Azkaban, which is only read. Schedules arrive paused. Repeat it to catch up.",
        footer = {
            "sluice import azkaban --url https://azkaban.example.org --user ana --conf /opt/azkaban/conf --dry-run",
            "sluice import azkaban --url https://azkaban.example.org --user ana --project 'sales-*'"
        })
final class FromAzkabanCommand extends MoveCommand {
    @Option(
            names = "--project",
            paramLabel = "NAME",
            description = "Only this project, or those that fit a pattern with *. Repeatable.")
    private List<String> patterns = List.of();

    @Option(
            names = "--conf",
            paramLabel = "DIR",
            description = "Azkaban's conf folder, for users and properties. Repeat it for an executor's.")
    private List<Path> confFolders = List.of();

    @Option(
            names = "--executor-config",
            paramLabel = "DIR",
            description = "Where to write the properties for Sluice's executors. Default: executor-config.")
    private Path executorConfig = Path.of("executor-config");

    @Option(
            names = "--job-threads",
            paramLabel = "N",
            description = "The most jobs at once in a run; 0 for no limit. Default: Azkaban's setting, or 10.")
    private @Nullable Integer jobThreads;

    @Option(names = "--overwrite", description = "Let Azkaban's state replace what has been changed in Sluice.")
    private boolean overwrite;

    @Override
    String move(Azkaban azkaban, Target sluice) {
        var conf = new Conf(confFolders);
        Map<String, AzkabanProject> theirs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        azkaban.projects().forEach(project -> theirs.put(project.name(), project));
        List<String> chosen = choose(theirs.keySet(), patterns, "Azkaban has no project '%s'.");
        ZoneId zone = zone(azkaban, conf.setting("default.timezone.id"), sluice);
        var move = new Move(
                azkaban.url(),
                sluice,
                zone,
                history(),
                jobThreads(conf),
                isDryRun(),
                overwrite ? Move.Purpose.OVERWRITE : Move.Purpose.IMPORT);

        // Users first, so that they can own their schedules.
        var provided = new HashSet<String>();
        tell(Findings.of("The server", findings -> {
            provided.addAll(new ServerImport(move, conf, findings).run(executorConfig));
            sluice.imports().stream()
                    .filter(it -> it.source().equals(azkaban.url()) && it.cutOverAt() == null && !it.deleted())
                    .map(ImportView::project)
                    .filter(name -> patterns.isEmpty() && !theirs.containsKey(name))
                    .forEach(name -> findings.warn("Azkaban no longer has the project %s. It is kept here.", name));
        }));
        Timetables timetables = azkaban.timetables();
        List<Findings> projects = forEach(chosen, (name, findings) -> {
            if (sluice.wasDeleted(name) && !isNamed(name, patterns)) {
                findings.note("It has been deleted in Sluice. To import it again, name it with --project.");
            } else {
                new ProjectImport(move, Objects.requireNonNull(theirs.get(name)), findings).run(timetables);
                provided.forEach(key -> findings.withdraw("${" + key + "} is not defined"));
            }
        });
        return "Projects: %d, %s: %d, with warnings: %d, failed: %d. %s"
                .formatted(
                        projects.size(),
                        isDryRun() ? "to change" : "changed",
                        count(projects, Findings::hasChanges),
                        count(projects, Findings::hasWarnings),
                        count(projects, Findings::hasFailed),
                        isDryRun() ? "This was a dry run." : "Schedules stay paused until 'sluice import cut-over'.");
    }

    private @Nullable Integer jobThreads(Conf conf) {
        if (jobThreads != null && jobThreads < 0) {
            throw new Misuse("--job-threads must be 0 or more.");
        }
        if (jobThreads != null || !conf.isGiven()) {
            return jobThreads;
        }
        String text = conf.setting(Policy.JOB_THREADS).orElse(String.valueOf(Move.USUAL_JOB_THREADS));
        if (NumberUtils.toInt(text) < 1) {
            throw new Misuse(
                    "%s is '%s' in azkaban.properties. Give --job-threads.".formatted(Policy.JOB_THREADS, text));
        }
        return NumberUtils.toInt(text);
    }
}
