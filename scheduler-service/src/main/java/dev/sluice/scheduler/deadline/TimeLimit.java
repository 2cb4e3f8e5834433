package dev.sluice.scheduler.deadline;

import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.plan.Deadline;
import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.scheduler.history.RunRow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A deadline that has begun to count.
 *
 * @param key the same under every leader, and different for each attempt and each resume
 * @param name what people call it
 */
record TimeLimit(String key, String name, Instant time, Deadline rule) {
    private static final String DEADLINE = "deadline";
    private static final String TIMEOUT = "timeout";

    /** Those that count from when the run was due, whether or not it has begun. */
    static List<TimeLimit> ofRun(RunRow run, FlowRules file) {
        // A catch-up, a backfill or a resume comes long after the due time, and would have no chance.
        boolean onTime =
                run.origin().kind() == RunKind.SCHEDULE && run.enteredAt().equals(run.submittedAt());
        Instant from = onTime ? run.dates().due() : run.enteredAt();
        var limits = requested(run, null, from, "");
        if (run.origin().kind() != RunKind.BACKFILL) {
            addFromFile(limits, DEADLINE, null, file.deadline(), from, "");
        }
        return limits;
    }

    /** Those that count from when the run began. */
    static List<TimeLimit> ofBegunRun(RunRow run, FlowRules file, Instant startedAt) {
        var limits = new ArrayList<TimeLimit>();
        Instant from = startedAt.isAfter(run.enteredAt()) ? startedAt : run.enteredAt();
        addFromFile(limits, TIMEOUT, null, file.timeout(), from, "");
        return limits;
    }

    static List<TimeLimit> ofAttempt(RunRow run, Node job, NodeState state, Instant startedAt) {
        NodeRules file = job.plan().rules();
        String attempt = state.attempt() + " " + job.path();
        var limits = requested(run, job.path(), startedAt, attempt);
        if (job.isForEach()) {
            return limits;
        }
        addFromFile(limits, TIMEOUT, job.path(), job.killedAfter(), startedAt, attempt);
        if (run.origin().kind() != RunKind.BACKFILL) {
            addFromFile(limits, DEADLINE, job.path(), file.deadline(), startedAt, attempt);
        }
        return limits;
    }

    private static List<TimeLimit> requested(RunRow run, @Nullable String job, Instant from, String attempt) {
        var limits = new ArrayList<TimeLimit>();
        List<Deadline> rules = run.options().deadlines();
        for (int i = 0; i < rules.size(); i++) {
            if (Objects.equals(rules.get(i).job(), job)) {
                limits.add(of("#" + i, DEADLINE, rules.get(i), from, attempt));
            }
        }
        return limits;
    }

    private static void addFromFile(
            List<TimeLimit> limits,
            String name,
            @Nullable String job,
            @Nullable Duration after,
            Instant from,
            String attempt) {
        if (after != null) {
            boolean kills = name.equals(TIMEOUT);
            limits.add(of(name, name, new Deadline(job, after, false, !kills, kills, List.of()), from, attempt));
        }
    }

    private static TimeLimit of(String id, String name, Deadline rule, Instant from, String attempt) {
        String key = id + " " + (attempt.isEmpty() ? from.toString() : attempt);
        return new TimeLimit(key, name, from.plus(rule.after()), rule);
    }

    /** Such as "its deadline of 2 hours". */
    String inWords() {
        return "its " + name + " of "
                + DurationFormatUtils.formatDurationWords(rule.after().toMillis(), true, true);
    }
}
