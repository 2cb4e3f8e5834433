package dev.sluice.systemtests.faults;

import static java.util.stream.Collectors.joining;

import dev.sluice.systemtests.fixture.Ledger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A job whose every deed is known beforehand.
 *
 * @param pools the slots that it takes of each
 * @param failures how many of its attempts exit with 1 before one would succeed
 * @param millis how long it sleeps
 * @param lines how many numbers it prints
 */
record Job(
        String name,
        List<String> parents,
        Rule rule,
        Map<Pool, Integer> pools,
        int retries,
        int failures,
        int millis,
        int lines) {
    static final String SCRIPT = "job.sh";
    /** Once this gate is open no job sleeps, so that the queues empty. */
    static final String HURRY = "hurry";

    static String script(Ledger ledger) {
        return "me=\"$SLUICE_RUN_ID $JOB_NAME $1\" code=$(($1 < $2))\n"
                + ledger.write("start $me $SLUICE_RUN_DUE")
                + "echo \"hello $me\"; seq $3; shift 3\n"
                + "for nap; do " + ledger.sleepUnlessOpen("$nap", HURRY) + "done\n"
                + "echo \"bye $me\" >&2\n"
                + ledger.write("end $me $code")
                + "exit $code\n";
    }

    String log(AttemptId attempt) {
        String numbers =
                IntStream.rangeClosed(1, lines).mapToObj(line -> line + "\n").collect(joining());
        return "hello %1$s\n%2$sbye %1$s\n".formatted(attempt, numbers);
    }

    String yaml() {
        String gate = rule == Rule.DEFAULT
                ? ""
                : "triggerRule: %s, ".formatted(rule.name().toLowerCase(Locale.ROOT));
        String pool =
                pools.isEmpty() ? "" : "pool: %s, ".formatted(pools.toString().replace("=", ": "));
        String naps = "1 ".repeat(millis / 1000) + millis % 1000 / 1000.0;
        String command = "sh %s ${azkaban.job.attempt} %s %s %s".formatted(SCRIPT, failures, lines, naps);
        return "  - {name: %s, type: command, dependsOn: %s, %s%sconfig: {command: '%s', retries: %s, retry.backoff: %s}}\n"
                .formatted(name, parents, gate, pool, command, retries, millis);
    }
}
