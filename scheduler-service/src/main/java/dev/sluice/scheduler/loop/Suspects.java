package dev.sluice.scheduler.loop;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.VersionId;
import dev.sluice.scheduler.history.RunRow;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/**
 * What earlier terms of this scheduler have failed over: a {@link Culprit}, a {@link NewRun} or a duty's class. One
 * failure is forgiven, since reading everything afresh may cure it. Only the loop's thread uses this.
 */
@Component
final class Suspects {
    static final int TOO_MANY = 2;

    private static final long SET_ASIDE_FOR = Duration.ofMinutes(1).toNanos();
    private static final long REMEMBERED_FOR = Duration.ofMinutes(10).toNanos();

    /** A run that was never stored, and so has no id. Whatever made it will make its like again. */
    record NewRun(VersionId version, String flow, Origin origin, RunOptions options, String user) {
        static NewRun of(RunRow row) {
            return new NewRun(row.versionId(), row.flow(), row.origin(), row.options(), row.submittedBy());
        }

        /** Without the options, whose parameters do not belong in a log. */
        @Override
        public String toString() {
            return "a new run of flow '%s' in project %d".formatted(flow, version.projectId());
        }
    }

    record Strikes(int count, long lastAt, String reason) {}

    private final Map<Object, Strikes> strikes = new HashMap<>();
    private final SetAside setAside;

    Suspects(SetAside setAside) {
        this.setAside = setAside;
    }

    void strike(Object suspect, Throwable cause) {
        long now = System.nanoTime();
        strikes.values().removeIf(old -> now - old.lastAt() > REMEMBERED_FOR);
        Strikes before = strikes.get(suspect);
        int count = before == null ? 1 : before.count() + 1;
        // A run's third strike only changes how it is ended.
        if (count >= TOO_MANY && !isSetAside(suspect)) {
            setAside.note(kindOf(suspect), suspect, cause);
        }
        strikes.put(suspect, new Strikes(count, now, SetAside.reasonFor(cause)));
    }

    void forgive(Object suspect) {
        strikes.remove(suspect);
    }

    boolean isSetAside(Object suspect) {
        Strikes known = strikes.get(suspect);
        return known != null && known.count() >= TOO_MANY && System.nanoTime() - known.lastAt() < SET_ASIDE_FOR;
    }

    void forEachCulprit(BiConsumer<Culprit, Strikes> action) {
        Map.copyOf(strikes).forEach((suspect, known) -> {
            if (suspect instanceof Culprit culprit && isSetAside(culprit)) {
                action.accept(culprit, known);
            }
        });
    }

    /** Whoever makes runs knows what to do with a refusal. */
    void checkNew(RunRow row) {
        Strikes known = strikes.isEmpty() ? null : strikes.get(NewRun.of(row));
        if (known != null && isSetAside(NewRun.of(row))) {
            throw new ApiException(ErrorCode.INTERNAL, known.reason());
        }
    }

    private static Culprit.Kind kindOf(Object suspect) {
        if (suspect instanceof Culprit culprit) {
            return culprit.kind();
        }
        return suspect instanceof NewRun ? Culprit.Kind.RUN : Culprit.Kind.DUTY;
    }
}
