package dev.sluice.systemtests.faults;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A flow of {@link Job}s, each listed after its parents. */
record Flow(String name, boolean spread, List<Job> jobs) {
    /** More than fits one message. */
    private static final int LONG_LOG = 60_000;

    private static final List<Rule> RULES = List.of(Rule.values());

    static Flow random(String name, Random random) {
        var jobs = new ArrayList<Job>();
        for (int count = random.nextInt(2, 13); jobs.size() < count; ) {
            jobs.add(randomJob(jobs, random));
        }
        return new Flow(name, random.nextBoolean(), jobs);
    }

    static Flow crowd(int size) {
        List<Job> jobs = IntStream.range(0, size)
                .mapToObj(number ->
                        new Job("j" + number, List.of(), Rule.DEFAULT, Map.of(Pool.CROWDED, 1), 0, 0, 45_000, 1))
                .toList();
        return new Flow("crowd", true, jobs);
    }

    private static Job randomJob(List<Job> earlier, Random random) {
        List<String> parents = Stream.generate(
                        () -> earlier.get(random.nextInt(earlier.size())).name())
                .limit(earlier.isEmpty() ? 0 : random.nextInt(4))
                .distinct()
                .toList();
        Rule rule = parents.isEmpty() || random.nextBoolean() ? Rule.DEFAULT : RULES.get(random.nextInt(RULES.size()));
        Map<Pool, Integer> pools = randomPools(random);
        boolean slow = pools.containsKey(Pool.SLOW) || (pools.isEmpty() && random.nextInt(20) == 0);
        return new Job(
                "j" + earlier.size(),
                parents,
                rule,
                pools,
                random.nextInt(3),
                random.nextInt(6) == 0 ? random.nextInt(1, 3) : 0,
                random.nextInt(slow ? 12_000 : 300),
                random.nextInt(200) == 0 ? LONG_LOG : random.nextInt(1, 50));
    }

    private static Map<Pool, Integer> randomPools(Random random) {
        int percent = random.nextInt(100);
        if (percent < 1) {
            return Map.of(Pool.SLOW, 1);
        } else if (percent < 4) {
            return Map.of(Pool.SINGLE, 1);
        } else if (percent < 6) {
            return Map.of(Pool.SINGLE, 1, Pool.WIDE, 2);
        }
        return percent < 20 ? Map.of(Pool.WIDE, random.nextInt(1, 4)) : Map.of();
    }

    Job job(String job) {
        return jobs.stream().filter(one -> one.name().equals(job)).findFirst().orElseThrow();
    }

    String yaml() {
        return "placement: %s\nnodes:\n".formatted(spread ? "spread" : "together")
                + jobs.stream().map(Job::yaml).collect(joining());
    }
}
