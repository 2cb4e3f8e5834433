package dev.sluice.scheduler.backfill;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.lang3.ObjectUtils.firstNonNull;

import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.plan.AlertKind;
import dev.sluice.flow.plan.Overlap;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a backfill's run options over those of its schedule. */
final class RunOverlay {

    private RunOverlay() {}

    /** The schedule's deadlines and recipients are left out: they are meant for today's run. */
    static RunRequest of(String project, RunRequest scheduled, RunRequest asked) {
        return new RunRequest(
                project,
                asked.flow(),
                firstNonNull(asked.label(), scheduled.label()),
                values(scheduled.parameters(), asked.parameters()),
                merged(scheduled.nodeProperties(), asked.nodeProperties(), RunOverlay::values),
                both(scheduled.disabled(), asked.disabled()),
                firstNonNull(asked.failureAction(), scheduled.failureAction()),
                Overlap.ALLOW,
                asked.notifications(),
                null,
                null,
                asked.deadlines(),
                scheduled.confined() || asked.confined());
    }

    static RunRequest disabling(RunRequest run, List<String> more) {
        return new RunRequest(
                run.project(),
                run.flow(),
                run.label(),
                run.parameters(),
                run.nodeProperties(),
                both(run.disabled(), more),
                run.failureAction(),
                run.overlap(),
                run.notifications(),
                run.date(),
                run.maxActiveRuns(),
                run.deadlines(),
                run.confined());
    }

    /** Whoever would hear of a run's success or failure hears of the backfill's. */
    static Notifications summary(RunRequest scheduled, RunRequest asked, List<String> summaryTo) {
        Notifications usual = requireNonNullElse(scheduled.notifications(), Notifications.DEFAULT);
        Notifications named = requireNonNullElse(asked.notifications(), Notifications.DEFAULT);
        var alerts = new EnumMap<AlertKind, List<String>>(AlertKind.class);
        for (AlertKind kind : List.of(AlertKind.SUCCESS, AlertKind.FAILURE)) {
            alerts.put(kind, both(both(usual.alerts().get(kind), named.alerts().get(kind)), summaryTo));
        }
        return new Notifications(
                both(usual.successEmails(), named.successEmails()),
                both(usual.failureEmails(), named.failureEmails()),
                false,
                false,
                alerts);
    }

    private static Map<String, String> values(@Nullable Map<String, String> under, @Nullable Map<String, String> over) {
        return merged(under, over, (old, fresh) -> fresh);
    }

    private static <V> Map<String, V> merged(
            @Nullable Map<String, V> under, @Nullable Map<String, V> over, BinaryOperator<V> inBoth) {
        var merged = new LinkedHashMap<String, V>(requireNonNullElse(under, Map.of()));
        if (over != null) {
            over.forEach((key, value) -> merged.merge(key, value, inBoth));
        }
        return merged;
    }

    private static List<String> both(@Nullable List<String> some, @Nullable List<String> more) {
        return Stream.concat(Stream.ofNullable(some), Stream.ofNullable(more))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }
}
