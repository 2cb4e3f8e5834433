package dev.sluice.cli.imports;

import dev.sluice.cli.azkaban.Azkaban;
import dev.sluice.cli.azkaban.Session;
import dev.sluice.cli.remote.Endpoint;
import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Trust;
import dev.sluice.cli.terminal.Misuse;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** A step of a move: it logs in on both sides, goes through projects, and fails if any of them does. */
abstract class MoveCommand extends RemoteCommand implements Callable<Integer> {
    /** Few, because Azkaban has its own work to do meanwhile. */
    private static final int AT_ONCE = 4;

    @Option(names = "--url", required = true, paramLabel = "URL", description = "Azkaban's address.")
    private String url;

    @Option(
            names = "--user",
            required = true,
            paramLabel = "NAME",
            description = "An admin of Azkaban. The password comes from AZKABAN_PASSWORD, or is asked for.")
    private String user;

    @Option(names = "--ca-file", paramLabel = "FILE", description = "A PEM certificate by which to trust Azkaban.")
    private @Nullable String caFile;

    @Option(names = "--timezone", paramLabel = "ZONE", description = "Azkaban's zone, if its pages do not tell it.")
    private @Nullable String timezone;

    @Option(
            names = "--history",
            paramLabel = "N",
            description = "How many of each flow's last runs to bring. Default: 25.")
    private int history = 25;

    @Option(names = "--dry-run", description = "Only report. Nothing is changed.")
    private boolean dryRun;

    private final List<Findings> all = new ArrayList<>();

    /** @return the last line for a person */
    abstract String move(Azkaban azkaban, Target sluice);

    @Override
    public final Integer call() {
        String address = address();
        if (history < 0) {
            throw new Misuse("--history must be 0 or more.");
        }
        var sluice = new Target(server());
        String summary;
        try (var session = new Session(address, user, password(), caFile == null ? null : Trust.of(caFile))) {
            summary = move(new Azkaban(session), sluice);
        }
        report(all.stream().map(Findings::view).toList(), "%s", summary);
        return all.stream().anyMatch(Findings::hasFailed) ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    /** Sluice's own is the last guess. Each schedule's times show whether it is right. */
    final ZoneId zone(Azkaban azkaban, Optional<String> configured, Target sluice) {
        return Optional.ofNullable(timezone)
                .map(Azkaban::zoneNamed)
                .or(azkaban::zone)
                .or(() -> configured.map(Azkaban::zoneNamed))
                .orElseGet(sluice::zone);
    }

    final int history() {
        return history;
    }

    final boolean isDryRun() {
        return dryRun;
    }

    /** Each is reported as soon as those before it have been. */
    final List<Findings> forEach(List<String> projects, BiConsumer<String, Findings> work) {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            List<CompletableFuture<Findings>> begun = projects.stream()
                    .map(name -> CompletableFuture.supplyAsync(
                            () -> Findings.of(name, findings -> work.accept(name, findings)), threads))
                    .toList();
            return begun.stream().map(it -> tell(it.join())).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    final Findings tell(Findings findings) {
        all.add(findings);
        if (!wantsJson()) {
            findings.print(terminal(), dryRun);
        }
        return findings;
    }

    /** Those that any pattern fits, or all if there is no pattern. */
    static List<String> choose(Collection<String> names, List<String> patterns, String refusal) {
        for (String pattern : patterns) {
            if (names.stream().noneMatch(fitting(pattern))) {
                throw new Misuse(refusal.formatted(pattern));
            }
        }
        return names.stream()
                .filter(name -> patterns.isEmpty()
                        || patterns.stream()
                                .anyMatch(pattern -> fitting(pattern).test(name)))
                .toList();
    }

    /** By its very name, and not by a pattern. */
    static boolean isNamed(String project, List<String> patterns) {
        return patterns.stream().anyMatch(project::equalsIgnoreCase);
    }

    static long count(List<Findings> projects, Predicate<Findings> which) {
        return projects.stream().filter(which).count();
    }

    private static Predicate<String> fitting(String pattern) {
        return name -> FilenameUtils.wildcardMatch(name, pattern, IOCase.INSENSITIVE);
    }

    /** In one spelling, since it tells whose project an imported one is. People copy it from the browser. */
    private String address() {
        return Endpoint.normalise(url.strip().replaceFirst("/index/?$", ""), "--url");
    }

    private String password() {
        String given = terminal().variable("AZKABAN_PASSWORD");
        if (given == null && !terminal().hasKeyboard()) {
            throw new Misuse("Set AZKABAN_PASSWORD, since there is no terminal at which to ask for it.");
        }
        return given == null ? terminal().readSecret("Password of %s in Azkaban".formatted(user)) : given;
    }
}
