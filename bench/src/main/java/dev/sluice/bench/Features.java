package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClientException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

/** Times each line of {@code features.txt} on a small {@link Fixture} and on a large one. */
@Command(name = "features", description = "Each feature through REST, Azkaban's API and the CLI, at two sizes")
final class Features extends Benchmark {
    private static final int ROUNDS = 5;
    private static final String ID = "{id}";
    private static final String ZIP = "{zip}";

    /** @param expected what shows, in the reply, that the work was done */
    private record Operation(String feature, String through, String call, String expected) {
        boolean isCommand() {
            return through.equals("CLI");
        }
    }

    private interface Call {
        /** Returns the reply. */
        String make(String call) throws IOException, InterruptedException;
    }

    @Option(names = "--small", defaultValue = "20")
    private int small;

    @Option(names = "--large", defaultValue = "2000")
    private int large;

    @Option(names = "--cli", description = "The sluice command. Without it the CLI is left out.")
    private @Nullable Path cli;

    @Override
    void measure(Server server) throws IOException, InterruptedException {
        List<Operation> operations = new ClassPathResource("features.txt", Features.class)
                .getContentAsString(UTF_8)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" *\\| *", -1))
                .map(cells -> new Operation(cells[0], cells[1], cells[2], cells[3]))
                .filter(operation -> cli != null || !operation.isCommand())
                .toList();
        // To warm up, or else the small size would pay for that and hide the growth.
        timeAll(
                server,
                small,
                operations.stream().filter(operation -> !operation.isCommand()).toList());
        // One after the other, so that the large one is not on the server while the small one is timed.
        List<Double> few = timeAll(server, small, operations);
        List<Double> many = timeAll(server, large, operations);
        report("%-34s %-5s %9s %9s  Growth for %d times the size", "Milliseconds", "", small, large, large / small);
        for (int i = 0; i < operations.size(); i++) {
            Operation operation = operations.get(i);
            report(
                    "%-34s %-5s %9.1f %9.1f %7.1f",
                    operation.feature(), operation.through(), few.get(i), many.get(i), many.get(i) / few.get(i));
        }
        Server.check(!few.contains(Double.NaN) && !many.contains(Double.NaN), "%s", "Some calls failed.");
    }

    private List<Double> timeAll(Server server, int size, List<Operation> operations)
            throws IOException, InterruptedException {
        Fixture fixture = Fixture.create(server, size);
        Ajax ajax = server.ajax();
        Path zip = Files.write(Files.createTempFile("sluice-bench", ".zip"), fixture.zip());
        var medians = new ArrayList<Double>();
        for (Operation operation : operations) {
            String calls =
                    fixture.fill(operation.call()).replace("{url}", server.url().toString());
            Call making = call -> switch (operation.through()) {
                case "REST" -> rest(server, call, fixture.zip());
                case "AJAX" ->
                    (call.equals(ZIP) ? ajax.upload(fixture.project(), fixture.zip()) : ajax.call(call)).toString();
                default -> command(server, call, zip);
            };
            // A command is a new process each time, so it has nothing to warm up.
            int rounds = operation.isCommand() ? 1 : ROUNDS;
            try {
                medians.add(median(server, calls, making, fixture.fill(operation.expected()), rounds));
            } catch (IllegalStateException | RestClientException e) {
                report("%s failed: %s", operation.call(), e);
                medians.add(Double.NaN);
            }
        }
        server.kill(fixture.askingRun());
        Files.delete(zip);
        return medians;
    }

    private static double median(Server server, String calls, Call making, String expected, int rounds)
            throws IOException, InterruptedException {
        var millis = new Timings();
        for (int round = 0; round < rounds; round++) {
            String reply = makeAll(server, calls.replace("{round}", Integer.toString(round)), making, millis);
            Server.check(reply.contains(expected), "A wrong reply: %s", StringUtils.abbreviate(reply, 300));
            // What a call has set going is no part of the next one's time.
            Server.await("all runs but the asking one to end", () -> server.countRuns(true) == 1);
        }
        return millis.median();
    }

    /** Returns the reply to the one that is timed. */
    private static String makeAll(Server server, String calls, Call making, Timings millis)
            throws IOException, InterruptedException {
        var replies = new ArrayList<String>();
        String timed = "";
        for (String step : calls.split(" => ", -1)) {
            String call = step.contains(ID)
                    ? step.replace(
                            ID,
                            JsonMapper.shared()
                                    .readTree(replies.get(0))
                                    .findPath("id")
                                    .asString())
                    : step;
            if (call.startsWith("(")) {
                replies.add(rest(server, call.substring(1, call.length() - 1), new byte[0]));
            } else {
                long began = System.nanoTime();
                timed = making.make(call);
                millis.add(Timings.since(began));
                replies.add(timed);
            }
        }
        return timed;
    }

    private static String rest(Server server, String call, byte[] zip) {
        String[] parts = call.split(" ", 3);
        var request = server.api().method(HttpMethod.valueOf(parts[0])).uri(parts[1]);
        if (parts.length > 2 && parts[2].equals(ZIP)) {
            request.contentType(MediaType.APPLICATION_OCTET_STREAM).body(zip);
        } else if (parts.length > 2) {
            request.contentType(MediaType.APPLICATION_JSON).body(parts[2]);
        }
        return new String(ArrayUtils.nullToEmpty(request.retrieve().body(byte[].class)), UTF_8);
    }

    private String command(Server server, String call, Path zip) throws IOException, InterruptedException {
        var words = new ArrayList<>(List.of(String.valueOf(cli)));
        List.of(call.split(" ")).forEach(word -> words.add(word.replace(ZIP, zip.toString())));
        var builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().putAll(server.cliVariables());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        Server.check(process.waitFor() == 0, "A command failed: %s", call + "\n" + output);
        return output;
    }
}
