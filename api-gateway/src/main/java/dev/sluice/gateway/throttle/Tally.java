package dev.sluice.gateway.throttle;

import java.time.Duration;
import org.apache.commons.lang3.ObjectUtils;

/** Recent failed logins that have something in common. */
record Tally(long failures, Duration sinceLast) {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(15);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    /** How long until the next try. It doubles with each failure past those that are free. */
    Duration waitAfter(int free) {
        if (failures < free) {
            return Duration.ZERO;
        }
        Duration whole = ObjectUtils.min(FIRST_WAIT.multipliedBy(1L << Math.min(failures - free, 10)), LONGEST_WAIT);
        return ObjectUtils.max(whole.minus(sinceLast), Duration.ZERO);
    }
}
