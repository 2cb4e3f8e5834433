package dev.sluice.cli.imports;

import dev.sluice.cli.azkaban.Azkaban;
import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.contracts.imports.ImportView;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cut-over",
        description = "Switch imported schedules on, for projects that Azkaban no longer schedules or runs.",
        footer = {
            "sluice import cut-over --url https://azkaban.example.org --user ana sales",
            "sluice import cut-over --url https://azkaban.example.org --user ana --all --dry-run"
        })
final class CutOverCommand extends MoveCommand {
    @Parameters(paramLabel = "PROJECT", description = "A name, or a pattern with *.")
    private List<String> patterns = List.of();

    @Option(names = "--all", description = "Every project that was imported from this Azkaban.")
    private boolean all;

    @Override
    String move(Azkaban azkaban, Target sluice) {
        if (all != patterns.isEmpty()) {
            throw new Misuse("Name the projects to cut over, or else give --all.");
        }
        List<String> imported = sluice.imports().stream()
                .filter(it -> !it.deleted() && it.source().equals(azkaban.url()))
                .map(ImportView::project)
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
        List<String> chosen = choose(
                imported,
                all ? List.of("*") : patterns,
                "No project '%s' has been imported from this --url. Run 'sluice import azkaban' with it first.");
        List<AzkabanProject> theirs = azkaban.projects();
        var move = new Move(
                azkaban.url(),
                sluice,
                zone(azkaban, Optional.empty(), sluice),
                history(),
                null,
                isDryRun(),
                Move.Purpose.CUT_OVER);
        List<Findings> projects = forEach(chosen, (name, findings) -> {
            Optional<AzkabanProject> project = theirs.stream()
                    .filter(it -> it.name().equalsIgnoreCase(name))
                    .findFirst();
            new CutOver(move, azkaban, name, findings).run(project, isNamed(name, patterns));
        });
        long refused = count(projects, Findings::hasFailed);
        return "Projects: %d, %s: %d, refused: %d."
                .formatted(projects.size(), isDryRun() ? "ready" : "cut over", projects.size() - refused, refused);
    }
}
