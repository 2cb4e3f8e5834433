package dev.sluice.scheduler.backfill;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.backfill.BackfillView.Progress;
import dev.sluice.contracts.backfill.BackfillView.Status;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.loop.Culprit;
import dev.sluice.scheduler.loop.Write;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of {@code backfill}. */
record BackfillRow(
        long id,
        long projectId,
        String flow,
        String submittedBy,
        Instant submittedAt,
        @Nullable String idempotencyKey,
        BackfillPlan plan) {

    static final Write INSERT = Write.insertInto("backfill", "");
    static final Write NEW_PLAN = Write.upsertInto("backfill", "id", "plan");

    /**
     * A row of {@code backfill_state}.
     *
     * @param reached the due time of the last date that it has taken
     * @param owner null stands for whoever submitted it
     * @param barred whether its owner lacks the right to run it
     */
    record State(
            long id,
            Status status,
            @Nullable String reason,
            @Nullable Instant reached,
            Progress progress,
            @Nullable Instant endedAt,
            @Nullable String owner,
            boolean barred)
            implements Culprit.Row {
        private static final Write PAUSE = Culprit.removal(
                "backfill_state",
                "status = 'PAUSED', reason = aside.reason",
                "backfill_state.id = aside.id and status = 'RUNNING'");

        static final Write UPSERT =
                Write.upsertInto("backfill_state", "id", "status, reason, reached, progress, ended_at, owner, barred");

        static Culprit culprit(long id) {
            return new Culprit(Culprit.Kind.BACKFILL, id, PAUSE);
        }

        @Override
        public Culprit culprit() {
            return culprit(id);
        }
    }

    BackfillRow with(BackfillPlan other) {
        return new BackfillRow(id, projectId, flow, submittedBy, submittedAt, idempotencyKey, other);
    }

    State firstState() {
        int dates = plan.range().count();
        return new State(
                id, Status.RUNNING, null, null, new Progress(dates, 0, 0, 0, 0, 0, dates), null, submittedBy, false);
    }

    String ownerIn(State state) {
        return Objects.requireNonNullElse(state.owner(), submittedBy);
    }

    BackfillView view(State state) {
        return new BackfillView(
                id,
                plan.run().project(),
                flow,
                plan.schedule(),
                plan.range().first(),
                plan.range().last(),
                plan.range().zone(),
                plan.maxActiveRuns(),
                plan.request(),
                state.status(),
                state.barred() && state.status() == Status.RUNNING
                        ? Owners.lacks(ownerIn(state), Permission.EXECUTE)
                        : state.reason(),
                state.progress(),
                ownerIn(state),
                submittedBy,
                submittedAt,
                state.endedAt());
    }
}
