package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.run.RunView;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.web.util.UriComponentsBuilder;

/** A filter of the list of runs, which can also tell whether a run belongs in its answer. */
record RunQuery(Map<String, String> parameters) {

    /** @param query such as {@code project=a&status=FAILED}, not encoded */
    static RunQuery of(String query) {
        return new RunQuery(new TreeMap<>(UriComponentsBuilder.newInstance()
                .query(query)
                .build()
                .getQueryParams()
                .toSingleValueMap()));
    }

    boolean admits(RunView run) {
        return parameters.entrySet().stream().allMatch(each -> admits(run, each.getKey(), each.getValue()));
    }

    private static boolean admits(RunView run, String name, String value) {
        return switch (name) {
            case "project" -> run.project().equals(value);
            case "flow" -> run.flow().equals(value);
            case "status" -> List.of(value.split(",")).contains(run.status().name());
            case "unfinished" -> run.status().isFinal() != Boolean.parseBoolean(value);
            case "schedule" -> value.equals(String.valueOf(run.origin().schedule()));
            case "backfill" -> value.equals(String.valueOf(run.origin().backfill()));
            case "origin" -> run.origin().kind().name().equals(value);
            case "submittedBy" -> run.submittedBy().equals(value);
            case "text" ->
                (run.flow() + " " + run.label()).toLowerCase(Locale.ROOT).contains(value);
            case "from" -> !run.submittedAt().isBefore(Instant.parse(value));
            case "to" -> run.submittedAt().isBefore(Instant.parse(value));
            case "dateFrom" -> !run.dates().date().isBefore(Instant.parse(value));
            case "dateTo" -> !run.dates().date().isAfter(Instant.parse(value));
            case "cursor" -> run.id() != Long.parseLong(value);
            case "skip" -> true;
            default -> throw new IllegalArgumentException(name);
        };
    }

    @Override
    public String toString() {
        return parameters.entrySet().stream().map(Object::toString).collect(joining("&"));
    }
}
