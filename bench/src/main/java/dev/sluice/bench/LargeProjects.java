package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.project.FileText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.springframework.core.io.FileSystemResource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each job counts its project's files and then spoils some, which the next run must not notice. */
@Command(
        name = "large-projects",
        description =
                "Uploads and runs projects of 500 MiB, of many files and of many flows. Run it on the server's machine.")
final class LargeProjects extends Benchmark {
    private static final String SCRIPT = """
            date +%s.%N
            find lib -type f | grep -c .
            cat note; echo spoilt >note; touch lib/left-over
            """;
    private static final String FLOW = "nodes: [{name: look, type: command, config: {command: sh look.sh}}]";

    /** @param pause from one run's end to the next submit */
    private record Shape(String name, int files, String suffix, IntFunction<byte[]> content, Duration pause) {}

    @Mixin
    private ServerProcess process = new ServerProcess();

    @Option(names = "--runs", defaultValue = "3", description = "Of each project, after its first")
    private int runs;

    @Option(names = "--pause", defaultValue = "0.1", description = "Seconds between runs, for each 1,000 files")
    private double pause;

    @Option(names = "--percent", defaultValue = "100", description = "Of each project's files")
    private int percent;

    private final SplittableRandom random = new SplittableRandom(1);

    @Override
    void measure(Server server) throws IOException, InterruptedException {
        for (Shape shape : List.of(
                noise(50, 10 << 20),
                noise(5000, (500 << 20) / 5000),
                noise(50_000, 1 << 10),
                shape(4000, "flows", ".flow", number -> FLOW.getBytes(UTF_8)))) {
            String project = server.createProject();
            upload(server, project, shape);
            double first = millisToStart(server, project, shape);
            var later = new Timings();
            for (int i = 0; i < runs; i++) {
                Thread.sleep(shape.pause().toMillis());
                later.add(millisToStart(server, project, shape));
            }
            double atOnce = millisToStart(server, project, shape);
            report(
                    "  the first run started after %.0f ms; runs %.1f s apart after %s; one more at once after %.0f ms",
                    first, shape.pause().toMillis() / 1000.0, later, atOnce);
            long began = System.nanoTime();
            String read = server.get(FileText.class, "/projects/{project}/versions/1/file?path=look.sh", project)
                    .text();
            Server.check(SCRIPT.equals(read), "The script reads: %s", String.valueOf(read));
            report("  one file was read in %.0f ms", Timings.since(began));
            server.deleteProject(project);
        }
    }

    private Shape noise(int files, int size) {
        IntFunction<byte[]> content = number -> {
            var bytes = new byte[size];
            random.nextBytes(bytes);
            return bytes;
        };
        return shape(files, "files of %d KiB".formatted(size >> 10), ".bin", content);
    }

    private Shape shape(int fullCount, String what, String suffix, IntFunction<byte[]> content) {
        int files = Math.max(1, fullCount * percent / 100);
        return new Shape(files + " " + what, files, suffix, content, Duration.ofMillis((long) (pause * files)));
    }

    private void upload(Server server, String project, Shape shape) throws IOException, InterruptedException {
        Path zip = Files.createTempFile("sluice-bench-", ".zip");
        try {
            pack(shape, zip);
            long before = process.residentMebibytes();
            long most = before;
            var upload = CompletableFuture.supplyAsync(
                    () -> Timings.of(() -> server.upload(project, new FileSystemResource(zip))));
            for (; !upload.isDone(); Thread.sleep(20)) {
                most = Math.max(most, process.residentMebibytes());
            }
            report(
                    "%s: uploaded in %.1f s, while the server's memory grew by at most %d MiB",
                    shape.name(), upload.join() / 1000, most - before);
        } finally {
            Files.delete(zip);
        }
    }

    private static void pack(Shape shape, Path file) throws IOException {
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 20))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            add(zip, "main.flow", FLOW.getBytes(UTF_8));
            add(zip, "look.sh", SCRIPT.getBytes(UTF_8));
            add(zip, "note", "whole\n".getBytes(UTF_8));
            for (int number = 0; number < shape.files(); number++) {
                add(
                        zip,
                        "lib/%d/part%d%s".formatted(number / 100, number, shape.suffix()),
                        shape.content().apply(number));
            }
        }
    }

    private static void add(ZipOutputStream zip, String path, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry(path));
        zip.write(content);
    }

    /** From the submit until the job reads the clock. */
    private static double millisToStart(Server server, String project, Shape shape) throws InterruptedException {
        Instant began = Instant.now();
        long run = server.awaitSuccess(server.submit(project, "main")).id();
        List<String> lines = server.log(run, "look").lines().toList();
        Server.check(
                lines.subList(1, lines.size()).equals(List.of("" + shape.files(), "whole")), "The job saw %s", lines);
        return Duration.between(began, Ledger.instantOf(lines.get(0))).toNanos() / 1e6;
    }
}
