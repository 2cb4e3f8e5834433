package dev.sluice.bench;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The processor time of a server and its child processes, such as PostgreSQL: without schedules, then with. */
final class Idle {
    private static final int FLOWS_PER_PROJECT = 1000;
    private static final Duration SETTLING = Duration.ofSeconds(10);
    private static final String FLOW = """
            schedules:
              - {name: yearly, cron: '%d %d * %d *', timezone: UTC}
            nodes:
              - {name: work, type: noop}
            """;

    private Idle() {}

    static String measure(Server server, ProcessHandle process, int schedules, int seconds)
            throws InterruptedException {
        String without = usage(process, seconds);
        int distantMonth = LocalDate.now(ZoneOffset.UTC).plusMonths(6).getMonthValue();
        int active =
                server
                        .deploy(schedules, FLOWS_PER_PROJECT, n -> FLOW.formatted(n % 60, n / 60 % 24, distantMonth))
                        .stream()
                        .mapToInt(project -> server.activeSchedules(project).size())
                        .sum();
        Server.check(active == schedules, "There are %d active schedules.", active);
        return "Without schedules: %s%nWith %d idle schedules: %s"
                .formatted(without, schedules, usage(process, seconds));
    }

    static String usage(ProcessHandle server, int seconds) throws InterruptedException {
        Thread.sleep(SETTLING.toMillis());
        Map<Long, Duration> before = times(server);
        Server.sleepUntil(Instant.now().plusSeconds(seconds));
        var percent = new HashMap<Long, Double>();
        times(server)
                .forEach((pid, time) -> percent.put(
                        pid, time.minus(before.getOrDefault(pid, Duration.ZERO)).toMillis() / (10.0 * seconds)));
        double all = percent.values().stream().mapToDouble(Double::doubleValue).sum();
        Server.check(percent.containsKey(server.pid()), "Process %d has ended.", server.pid());
        double own = percent.getOrDefault(server.pid(), 0.0);
        return String.format(
                Locale.ROOT,
                "%.2f%% of a core over %d s (the server %.2f%%, its %d child processes %.2f%%)",
                all,
                seconds,
                own,
                percent.size() - 1,
                all - own);
    }

    /** A child that ends before the second reading is not counted. */
    private static Map<Long, Duration> times(ProcessHandle server) {
        return Stream.concat(Stream.of(server), server.descendants())
                .flatMap(process ->
                        process.info().totalCpuDuration().map(time -> Map.entry(process.pid(), time)).stream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
