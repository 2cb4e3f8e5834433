package dev.sluice.bench;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A generated flow. Its last job has its name and comes after all others, so it is the same flow in both file formats.
 *
 * @param parents by job, each job after its parents
 */
record Shape(String name, Map<String, List<String>> parents) {
    static final Function<String, Map<String, String>> NOOP = job -> Map.of("type", "noop");
    static final Function<String, Map<String, String>> ECHO =
            job -> Map.of("type", "command", "command", "echo " + job);

    static Shape chain(String name, int jobs) {
        return of(name, jobs, n -> n == 0 ? List.of() : List.of(n - 1));
    }

    /** One job, then all but two side by side, then one. */
    static Shape fan(String name, int jobs) {
        return of(name, jobs, n -> n == 0 ? List.of() : List.of(0));
    }

    /** Each job depends on up to three of the 200 before it. */
    static Shape tangle(String name, int jobs, long seed) {
        var random = new Random(seed);
        return of(
                name,
                jobs,
                n -> n == 0
                        ? List.of()
                        : random.ints(random.nextInt(4), Math.max(0, n - 200), n)
                                .distinct()
                                .boxed()
                                .toList());
    }

    private static Shape of(String name, int jobs, Function<Integer, List<Integer>> before) {
        var parents = new LinkedHashMap<String, List<String>>();
        IntStream.range(0, jobs - 1)
                .forEach(n -> parents.put(
                        name + "_" + n,
                        before.apply(n).stream()
                                .map(other -> name + "_" + other)
                                .toList()));
        var followed = new HashSet<String>();
        parents.values().forEach(followed::addAll);
        parents.put(
                name,
                parents.keySet().stream().filter(job -> !followed.contains(job)).toList());
        return new Shape(name, parents);
    }

    int jobs() {
        return parents.size();
    }

    /** @param keys of each job, with its type */
    String asYaml(Function<String, Map<String, String>> keys) {
        var yaml = new StringBuilder("nodes:\n");
        parents.forEach((job, needs) -> {
            Map<String, String> own = keys.apply(job);
            String config = own.entrySet().stream()
                    .filter(key -> !key.getKey().equals("type"))
                    .map(key -> "%s: '%s'".formatted(key.getKey(), key.getValue()))
                    .collect(joining(", "));
            yaml.append("  - {name: %s, type: %s, dependsOn: %s, config: {%s}}\n"
                    .formatted(job, own.get("type"), needs, config));
        });
        return yaml.toString();
    }

    /** By file name. */
    Map<String, String> asJobFiles(Function<String, Map<String, String>> keys) {
        return parents.keySet().stream().collect(toMap(job -> job + ".job", job -> jobFile(job, keys.apply(job))));
    }

    private String jobFile(String job, Map<String, String> keys) {
        List<String> needs = parents.getOrDefault(job, List.of());
        return keys.entrySet().stream().map(key -> key + "\n").collect(joining())
                + (needs.isEmpty() ? "" : "dependencies=" + String.join(",", needs) + "\n");
    }
}
