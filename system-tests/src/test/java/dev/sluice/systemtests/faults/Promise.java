package dev.sluice.systemtests.faults;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What has to hold whatever the faults. Each check describes every breach that it finds. */
enum Promise {
    NO_ACKNOWLEDGED_RUN_IS_LOST,
    EVERY_RUN_ENDS,
    EVERY_DUE_TIME_RUNS_ONCE,
    NO_ATTEMPT_STARTS_TWICE,
    NO_JOB_STARTS_BEFORE_ITS_GATE_OPENS,
    NO_POOL_IS_OVER_ITS_SIZE,
    RESULTS_ARE_TRUE,
    EVERY_JOB_GETS_ITS_ATTEMPTS,
    NO_JOB_IS_LOST_WITHOUT_A_FAULT,
    LOGS_ARE_WHOLE,
    EVENTS_ARE_IN_ORDER,
    EVERY_END_IS_PUBLISHED;

    private static final int SHOWN = 10;

    private Stream<String> breachesIn(Evidence evidence) {
        return switch (this) {
            case NO_ACKNOWLEDGED_RUN_IS_LOST -> RunChecks.lostRuns(evidence);
            case EVERY_RUN_ENDS -> RunChecks.unfinishedRuns(evidence);
            case EVERY_DUE_TIME_RUNS_ONCE -> RunChecks.miscountedDueTimes(evidence);
            case NO_ATTEMPT_STARTS_TWICE -> OrderChecks.repeatedStarts(evidence);
            case NO_JOB_STARTS_BEFORE_ITS_GATE_OPENS -> OrderChecks.earlyStarts(evidence);
            case NO_POOL_IS_OVER_ITS_SIZE -> OrderChecks.overfullPools(evidence);
            case RESULTS_ARE_TRUE -> JobChecks.untrueResults(evidence);
            case EVERY_JOB_GETS_ITS_ATTEMPTS -> JobChecks.miscountedAttempts(evidence);
            case NO_JOB_IS_LOST_WITHOUT_A_FAULT -> JobChecks.unexplainedLosses(evidence);
            case LOGS_ARE_WHOLE -> JobChecks.damagedLogs(evidence);
            case EVENTS_ARE_IN_ORDER -> EventChecks.gaps(evidence);
            case EVERY_END_IS_PUBLISHED -> EventChecks.unpublishedEnds(evidence);
        };
    }

    /** With the first few breaches of each. */
    static Map<Promise, List<String>> brokenIn(Evidence evidence) {
        var broken = new EnumMap<Promise, List<String>>(Promise.class);
        for (Promise promise : values()) {
            broken.put(promise, promise.breachesIn(evidence).limit(SHOWN).toList());
        }
        broken.values().removeIf(List::isEmpty);
        return broken;
    }
}
