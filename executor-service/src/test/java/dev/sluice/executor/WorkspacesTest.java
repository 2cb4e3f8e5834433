package dev.sluice.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.executor.ProjectServiceDouble.Version;
import dev.sluice.executor.workspace.Workspaces;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

class WorkspacesTest extends ExecutorScenario {
    private static final String LARGE = "x".repeat(2 << 20);

    @Test
    void filesPassBetweenJobsButNeverToALaterRun() throws Exception {
        Version version = projects.upload(Map.of("small.txt", "one\n", "large.bin", LARGE));
        Workspace first = newRun(version);

        outputOf(first, "echo two >>small.txt; touch made");
        assertThat(outputOf(used(first), "cat small.txt made")).isEqualTo("one\ntwo\n");
        assertThat(outputOf(newRun(version), "cat small.txt; ls")).isEqualTo("one\nlarge.bin\nsmall.txt\n");
        assertThat(projects.requestsFor(version)).isOne();

        outputOf(used(first), "chmod u+w large.bin; echo spoilt >large.bin");
        assertThat(outputOf(newRun(version), "head -c 3 large.bin")).isEqualTo("xxx");
    }

    @Test
    void aLaterRunOfManyFilesGetsTheDirectoryThatWasFilledAheadUnlessALinkedFileHasChanged() throws Exception {
        var files = new HashMap<>(Map.of("ahead.job", "job\n"));
        IntStream.range(0, 100).forEach(number -> files.put("lib/" + number, "one\n"));
        Version version = projects.upload(files);
        Workspace first = newRun(version);
        outputOf(first, "echo two >>lib/7; touch made");
        soon().ignoreExceptions().until(() -> cachedCopiesOf("lib/7").size() == 2);
        List<Object> ahead = cachedCopiesOf("lib/7");

        Workspace second = newRun(version);
        assertThat(outputOf(second, "cat lib/7; ls; ls lib | grep -c .")).isEqualTo("one\nahead.job\nlib\n100\n");
        assertThat(inodeOf(directoryOf(second).resolve("lib/7"))).isIn(ahead);

        soon().ignoreExceptions().until(() -> cachedCopiesOf("ahead.job").size() == 2);
        outputOf(used(first), "chmod u+w ahead.job; echo spoilt >ahead.job");
        assertThat(outputOf(newRun(version), "cat ahead.job")).isEqualTo("job\n");
    }

    @Test
    void tasksWaitForTheProjectServicePastTheirStartByAndStayKillable() throws Exception {
        Version version = projects.upload(Map.of("v.txt", "one"));
        projects.unavailable.add(version.number());
        projects.cutShortOnce.add(version.number());
        Order.Start plain = task(newRun(version), "cat v.txt");
        var patient = new Order.Start(
                plain.task(), plain.boot(), Instant.now().plusSeconds(3), plain.workspace(), plain.job());
        send(patient);
        long killed = start(patient.workspace(), "touch ran");

        assertThat(outputOf(newRun(), "echo not held up")).isEqualTo("not held up\n");
        send(new Order.Kill(killed));
        assertThat(resultOf(killed).outcome()).isEqualTo(Outcome.KILLED);
        soon().until(() -> Instant.now().isAfter(patient.startBy()));
        send(patient);
        assertThat(nextHeartbeat().running()).contains(new Report.Running(patient.task(), false));
        projects.unavailable.clear();

        assertThat(wholeLog(patient.task())).isEqualTo("one");
        assertThat(directoryOf(patient.workspace()).resolve("ran")).doesNotExist();
    }

    @Test
    void aVersionThatIsGoneOrDamagedFailsItsTask() throws Exception {
        Version gone = projects.upload(Map.of("v.txt", "one"));
        Version damaged = projects.upload(Map.of("v.txt", "two"));
        projects.archives.put(damaged.number(), projects.archives.remove(gone.number()));

        assertThat(resultOf(start(newRun(gone), "true")).reason()).contains("no longer exists", "Fix: ");
        assertThat(outputOf(newRun(damaged), "true")).contains("SHA-256 differs", "Fix: ");
    }

    @Test
    void aReleasedDirectoryIsDeletedAndALaterJobDoesNotSucceedWithoutIt() throws IOException {
        Workspace run = newRun();
        outputOf(run, "mkdir -p locked/in; touch locked/in/file; chmod -R a-w locked .");
        assertThat(nextHeartbeat().runs()).contains(run.run());

        send(new Order.Release(run.run(), false));
        long late = start(used(run), "true");

        assertThat(resultOf(late).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(resultOf(late).reason()).contains("working directory is gone");
        assertThat(nextHeartbeat().runs()).doesNotContain(run.run());
        assertThat(directoryOf(run)).doesNotExist();
        soon().untilAsserted(() -> assertThat(data.resolve("trash")).isEmptyDirectory());
    }

    @Test
    void aKeptDirectoryIsReopenedWithANewerVersionLaidOverIt() throws Exception {
        Workspace run = newRun(projects.upload(Map.of("v.txt", "one ")));
        outputOf(run, "printf kept >made.txt");
        send(new Order.Release(run.run(), true));
        settle();
        assertThat(nextHeartbeat().runs()).doesNotContain(run.run());
        Version newer = projects.upload(Map.of("v.txt", "two "));

        var resumed = new Workspace(run.run(), run.uuid(), 1, newer.number(), newer.digest(), true);

        assertThat(outputOf(resumed, "cat v.txt made.txt")).isEqualTo("two kept");
        assertThat(nextHeartbeat().runs()).contains(run.run());
    }

    @Test
    void aKeptDirectoryGoesAfterThreeDays() throws IOException {
        Workspace old = keptFor(Duration.ofHours(73));
        Workspace recent = keptFor(Duration.ofHours(71));

        executor.getBean(Workspaces.class).sweep();

        assertThat(directoryOf(old)).doesNotExist();
        assertThat(directoryOf(recent)).exists();
    }

    @Test
    void aRunWithTheIdOfAnEarlierInstallationsStartsAfresh() throws IOException {
        Workspace earlier = newRun();
        outputOf(earlier, "touch stale");

        var run = new Workspace(earlier.run(), UUID.randomUUID(), 1, earlier.version(), earlier.digest(), false);

        assertThat(outputOf(run, "ls")).isEqualTo("readme.txt\n");
    }

    @Test
    void theCacheStaysWithinItsSizeWithoutHarmingRuns() throws Exception {
        Workspace first = newRun(projects.upload(Map.of("large.bin", LARGE)));
        outputOf(first, "true");

        for (int i = 0; i < 4; i++) {
            outputOf(newRun(projects.upload(Map.of("large.bin", LARGE))), "true");
        }

        assertThat(bytesIn(data.resolve("cache"))).isLessThanOrEqualTo(CACHE_SIZE);
        assertThat(outputOf(used(first), "head -c 3 large.bin")).isEqualTo("xxx");
    }

    /** Counts a file once, however many links it has. */
    private static long bytesIn(Path folder) throws IOException {
        var sizes = new HashMap<Object, Long>();
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                sizes.put(attributes.fileKey(), attributes.size());
                return FileVisitResult.CONTINUE;
            }
        });
        return sizes.values().stream().mapToLong(size -> size).sum();
    }

    private Workspace keptFor(Duration age) throws IOException {
        Workspace run = newRun();
        outputOf(run, "true");
        send(new Order.Release(run.run(), true));
        settle();
        try (var tags = Files.newDirectoryStream(data.resolve("runs"), run.run() + ".*.kept")) {
            Files.setLastModifiedTime(
                    tags.iterator().next(), FileTime.from(Instant.now().minus(age)));
        }
        return run;
    }

    private static List<Object> cachedCopiesOf(String file) throws IOException {
        try (var cached = Files.walk(data.resolve("cache"))) {
            return cached.filter(path -> path.endsWith(file))
                    .map(WorkspacesTest::inodeOf)
                    .toList();
        }
    }

    private static Object inodeOf(Path file) {
        return Uncheck.get(() -> Files.getAttribute(file, "unix:ino"));
    }

    private static Workspace used(Workspace run) {
        return new Workspace(run.run(), run.uuid(), run.project(), run.version(), run.digest(), true);
    }
}
