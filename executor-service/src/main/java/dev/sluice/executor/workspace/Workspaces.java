package dev.sluice.executor.workspace;

import dev.sluice.contracts.execution.Workspace;
import dev.sluice.executor.home.Home;
import dev.sluice.jobs.account.SharedFolder;
import dev.sluice.jobs.workspace.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.stereotype.Component;

/** The working directories of runs. No call waits for a download, a long copy or a deletion. */
@Component
public final class Workspaces {
    private static final Logger log = LoggerFactory.getLogger(Workspaces.class);

    private final Path folder;
    private final Path empty;
    private final Path blankTag;
    private final ProjectCache cache;
    private final Trash trash;
    private final Duration keptFor;
    private final Map<Long, RunDirectory> directories = new ConcurrentHashMap<>();
    private final Set<Long> openRuns = ConcurrentHashMap.newKeySet();
    private final Map<Long, Filling> fillings = new HashMap<>();

    private record Filling(RunDirectory goal, CompletableFuture<Path> done) {}

    Workspaces(
            Home home,
            ProjectCache cache,
            Trash trash,
            @Value("${sluice.executor.keep-failed-runs}") @DurationUnit(ChronoUnit.DAYS) Duration keptFor)
            throws IOException {
        this.folder = home.folder("runs");
        this.empty = home.folder("errands");
        this.cache = cache;
        this.trash = trash;
        this.keptFor = keptFor;
        recover();
        this.blankTag = Files.write(folder.resolve("blank-tag"), new byte[0]);
    }

    /** The run's directory, once it holds the version that is asked for. It may fail with {@link WorkspaceException}. */
    public synchronized CompletableFuture<Path> open(Workspace workspace) {
        if (!workspace.hasRun()) {
            return CompletableFuture.completedFuture(empty);
        }
        RunDirectory goal = RunDirectory.open(folder, workspace);
        Filling filling = fillings.get(goal.run());
        if (filling != null) {
            return filling.goal().equals(goal)
                    ? filling.done()
                    : filling.done().handle((path, failure) -> workspace).thenCompose(this::open);
        }
        try {
            RunDirectory present = reopen(goal);
            if (goal.equals(present)) {
                return CompletableFuture.completedFuture(goal.path());
            }
            if (present == null && workspace.used()) {
                throw new WorkspaceException(
                        "The run's working directory is gone from this executor, with the files of its earlier jobs",
                        "run the flow again from its start");
            }
            return fill(workspace, goal, present);
        } catch (IOException | WorkspaceException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /**
     * As {@link #open}, for an order that may prove void. So it changes no directory that is there, and begins nothing
     * that the real run of that number would have to wait for.
     *
     * @return empty unless it is ready at once
     */
    public synchronized Optional<Path> openAhead(Workspace workspace) {
        RunDirectory present = directories.get(workspace.run());
        boolean isHarmless = present == null
                ? cache.canCopyAtOnce(workspace)
                : present.equals(RunDirectory.open(folder, workspace)) && Files.isDirectory(present.path());
        if (!isHarmless || fillings.containsKey(workspace.run())) {
            return Optional.empty();
        }
        return open(workspace)
                .handle((path, failure) -> Optional.ofNullable(path))
                .getNow(Optional.empty());
    }

    /** The runs whose directories have not been released. */
    public List<Long> openRuns() {
        return List.copyOf(openRuns);
    }

    /** One that is being filled stays open, so its release will be ordered again. */
    public synchronized void release(long run, boolean keep) throws IOException {
        RunDirectory directory = directories.get(run);
        if (directory == null || fillings.containsKey(run)) {
            return;
        }
        if (!keep) {
            discard(directory);
        } else if (!directory.kept()) {
            remember(directory.become(directory.withKept(true)));
        }
    }

    /** Drops the kept directories that are past their time. */
    public void sweep() {
        Instant expiry = Instant.now().minus(keptFor);
        kept().filter(directory -> directory.keptAt().isBefore(expiry)).forEach(this::discardIfUnchanged);
    }

    /** @return false if none could be dropped */
    boolean dropOldestKept() {
        return kept().map(directory -> Map.entry(directory.keptAt(), directory))
                .sorted(Map.Entry.comparingByKey())
                .anyMatch(oldest -> discardIfUnchanged(oldest.getValue()));
    }

    private Stream<RunDirectory> kept() {
        return directories.values().stream().filter(RunDirectory::kept);
    }

    private void recover() throws IOException {
        try (Stream<Path> listing = Files.list(folder)) {
            var strays = new HashSet<>(listing.toList());
            for (Path file : List.copyOf(strays)) {
                RunDirectory.ofTag(file).ifPresent(directory -> {
                    remember(directory);
                    strays.remove(file);
                    strays.remove(directory.path());
                });
            }
            strays.forEach(trash::discard);
        }
    }

    /** The directory that this very run has here already, if any. */
    private @Nullable RunDirectory reopen(RunDirectory goal) throws IOException {
        RunDirectory present = directories.get(goal.run());
        if (present == null) {
            return null;
        }
        if (!present.uuid().equals(goal.uuid()) || !Files.isDirectory(present.path())) {
            discard(present);
            return null;
        }
        return present.kept() ? remember(present.become(present.withKept(false))) : present;
    }

    private CompletableFuture<Path> fill(Workspace workspace, RunDirectory goal, @Nullable RunDirectory present) {
        var done = new CompletableFuture<Path>();
        fillings.put(goal.run(), new Filling(goal, done));
        CompletableFuture<Void> filled = present == null
                ? cache.copyTo(workspace, goal.path()).thenRun(() -> Uncheck.accept(goal::createTag, blankTag))
                : cache.use(workspace, files -> layOver(files, present, goal));
        var unused = filled.whenComplete((nothing, failure) -> {
            synchronized (this) {
                fillings.remove(goal.run());
                if (failure == null) {
                    remember(goal);
                } else if (present == null) {
                    trash.discard(goal.path());
                }
            }
            if (failure == null) {
                done.complete(goal.path());
            } else {
                done.completeExceptionally(failure);
            }
        });
        return done;
    }

    private static void layOver(ProjectFiles files, RunDirectory present, RunDirectory goal) throws IOException {
        if (Files.isSymbolicLink(goal.path())) {
            SharedFolder.behind(goal.path()).orElseThrow().layOver(files);
        } else {
            files.layOver(goal.path());
        }
        present.become(goal);
    }

    private RunDirectory remember(RunDirectory directory) {
        directories.put(directory.run(), directory);
        if (directory.kept()) {
            openRuns.remove(directory.run());
        } else {
            openRuns.add(directory.run());
        }
        return directory;
    }

    private synchronized boolean discardIfUnchanged(RunDirectory directory) {
        if (directory.equals(directories.get(directory.run()))) {
            try {
                discard(directory);
                return true;
            } catch (IOException e) {
                log.warn("The directory of run {} could not be dropped: {}", directory.run(), e.toString());
            }
        }
        return false;
    }

    private void discard(RunDirectory directory) throws IOException {
        Files.deleteIfExists(directory.tag());
        directories.remove(directory.run());
        openRuns.remove(directory.run());
        trash.discard(directory.path());
    }
}
