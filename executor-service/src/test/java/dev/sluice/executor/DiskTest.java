package dev.sluice.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** On a disk of 24 MiB, the executor frees space under 12 MiB and is short under 6. */
class DiskTest extends ExecutorScenario {
    private static final int MIB = 1 << 20;
    private static final int SIZE = 24 * MIB;
    private static final String LITTER =
            "mkdir out; head -c %d /dev/zero >out/file; chmod -R a-w out; echo made\n".formatted(2 * MIB);

    private static Path usualData;

    @BeforeAll
    static void moveToAnEmptyFolder() throws IOException {
        usualData = data;
        restartIn(Files.createTempDirectory(data.getParent(), "small disk"));
    }

    @AfterAll
    static void moveBack() {
        restartIn(usualData);
    }

    private static void restartIn(Path folder) {
        executor.close();
        data = folder;
        startExecutor();
    }

    @BeforeEach
    void shrinkTheDisk() {
        SmallDisk.size = SIZE;
    }

    @AfterEach
    void restoreTheDisk() {
        SmallDisk.size = 0;
        SmallDisk.foreign = 0;
    }

    @Test
    void runsThatWriteSeveralTimesTheDiskInAllNeverFillIt() throws Exception {
        List<Workspace> runs = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            Workspace run = newRun(projects.upload(Map.of("large.bin", "x".repeat(2 * MIB))));
            runs.add(run);
            long task = startWhenThereIsRoom(
                    run, LITTER + List.of("true", "false", "hold", "false").get(i % 4));
            awaitLog(task, "made");
            assertThat(SmallDisk.used()).isLessThan(SIZE);
            if (i == 6) {
                restartIn(data);
            }
            if (i % 4 == 2) {
                send(new Order.Kill(task));
            }
            resultOf(task);
            send(new Order.Release(run.run(), i % 4 != 0));
        }

        soon().until(() -> SmallDisk.used() <= SIZE / 2);
        assertThat(FileUtils.sizeOfDirectory(data.resolve("cache").toFile())).isLessThanOrEqualTo(CACHE_SIZE);
        assertThat(directoryOf(runs.get(1))).doesNotExist();
        assertThat(directoryOf(runs.get(15)))
                .as("the latest that may be resumed")
                .exists();
    }

    @Test
    void whileSomethingElseFillsTheDiskItFreesWhatItMayAndRefusesJobsButKeepsThoseAtWork() throws IOException {
        Workspace failed = newRun();
        resultOf(startWhenThereIsRoom(failed, LITTER + "false"));
        send(new Order.Release(failed.run(), true));
        Workspace busy = newRun();
        long atWork = startWhenThereIsRoom(busy, "echo begun >made; cat made; hold; cat made");
        awaitLog(atWork, "begun");

        SmallDisk.foreign = SIZE - MIB;
        long refused = start(newRun(), "touch \"$SHARED/ran\"");

        soon().until(() -> isRefused(refused));
        assertThat(nextHeartbeat().shortOfDisk()).isTrue();
        soon().untilAsserted(() -> {
            assertThat(directoryOf(failed)).doesNotExist();
            assertThat(data.resolve("cache")).isEmptyDirectory();
            assertThat(data.resolve("trash")).isEmptyDirectory();
        });
        release();
        assertThat(wholeLog(atWork)).isEqualTo("begun\nbegun\n");

        SmallDisk.foreign = 0;
        soon().until(() -> !nextHeartbeat().shortOfDisk());
        assertThat(outputOf(newRun(), "echo again")).isEqualTo("again\n");
        assertThat(shared.resolve("ran")).doesNotExist();
    }

    /** Places it again after a refusal, as the scheduler does. */
    private long startWhenThereIsRoom(Workspace run, String script) throws IOException {
        while (true) {
            long task = start(run, script);
            soon().until(() -> isRefused(task) || !logs.text(task).isEmpty());
            if (!isRefused(task)) {
                return task;
            }
            soon().until(() -> !nextHeartbeat().shortOfDisk());
        }
    }

    private static boolean isRefused(long task) {
        return reports(Report.Refused.class).anyMatch(refusal -> refusal.task() == task);
    }
}
