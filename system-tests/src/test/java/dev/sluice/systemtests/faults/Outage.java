package dev.sluice.systemtests.faults;

import java.time.Duration;
import java.time.Instant;

/** A fault as it happened, up to the moment at which its member was thawed or ready again. */
record Outage(Fault fault, String member, Instant began, Instant ended) {
    @Override
    public String toString() {
        return "%s %s (%s) at %s, for %d ms"
                .formatted(
                        fault.action(),
                        fault.target(),
                        member,
                        began,
                        Duration.between(began, ended).toMillis());
    }
}
