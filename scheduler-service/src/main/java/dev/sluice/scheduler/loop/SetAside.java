package dev.sluice.scheduler.loop;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** Tells operators of what the scheduler has given up on. */
@Component
public final class SetAside {
    private static final Logger log = LoggerFactory.getLogger(SetAside.class);

    private final Map<Culprit.Kind, Counter> counters = new EnumMap<>(Culprit.Kind.class);

    SetAside(MeterRegistry meters) {
        for (Culprit.Kind kind : Culprit.Kind.values()) {
            counters.put(kind, meters.counter("sluice.scheduler.set.aside", "kind", kind.label()));
        }
    }

    /** For users, so without the exception's text, which may quote another project's data. */
    public static String reasonFor(Throwable cause) {
        return "Sluice could not handle this, and has set it aside (%s). The scheduler's log has the cause."
                .formatted(NestedExceptionUtils.getMostSpecificCause(cause)
                        .getClass()
                        .getSimpleName());
    }

    public void note(Culprit.Kind kind, Object what, Throwable cause) {
        Objects.requireNonNull(counters.get(kind)).increment();
        log.error("Set aside {}", what, cause);
    }
}
