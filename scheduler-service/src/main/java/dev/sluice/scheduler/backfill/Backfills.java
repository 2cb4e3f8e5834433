package dev.sluice.scheduler.backfill;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.backfill.BackfillPreview.Entry;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.backfill.BackfillView.Status;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Failures;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.alert.Alerts;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.SetAside;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.submit.RunRequests;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The unfinished backfills: starts their runs as they have room, and ends them. */
final class Backfills implements Duty {

    /** Whatever the backfills' sizes, a turn of the loop stays short, so that no other run is kept waiting. */
    private static final int MOST_RUNS_IN_A_TURN = 50;

    @Component
    record Factory(
            StoredBackfills stored,
            PastRuns pastRuns,
            Catalog catalog,
            RunRequests requests,
            Owners owners,
            AuditTrail audit)
            implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Backfills(term, this);
        }
    }

    private final Term term;
    private final Factory parts;
    private final Map<Long, LiveBackfill> unfinished = new LinkedHashMap<>();
    private final BackfillOwners owners;
    private long lastId;

    private Backfills(Term term, Factory parts) {
        this.term = term;
        this.parts = parts;
        this.owners = new BackfillOwners(term, parts, this::store);
        this.lastId = parts.stored().lastId();
        for (StoredBackfills.Stored stored : parts.stored().unfinished()) {
            unfinished.put(stored.backfill().id(), new LiveBackfill(stored.backfill(), stored.state()));
        }
        term.liveRuns().forEach(run -> backfillOf(run).ifPresent(backfill -> backfill.adopt(run.id())));
        unfinished.values().forEach(LiveBackfill::countMissingRuns);
    }

    /** A repeat of an idempotency key gets the backfill that the key began. */
    Supplier<BackfillView> begin(BackfillPlan plan, String user, @Nullable String key, Instant now) {
        Optional<BackfillView> earlier =
                key == null ? Optional.empty() : parts.stored().submittedWith(user, key);
        if (earlier.isPresent()) {
            return earlier::get;
        }
        for (LiveBackfill other : unfinished.values()) {
            BackfillRow row = other.row();
            if (key != null && key.equals(row.idempotencyKey()) && user.equals(row.submittedBy())) {
                return other::view;
            }
            if (row.plan().sharesDatesWith(plan)) {
                throw new ApiException(
                        ErrorCode.CONFLICT,
                        "Backfill %d has some of the same dates. Wait for its end, or cancel it.".formatted(row.id()));
            }
        }
        var row = new BackfillRow(++lastId, plan.projectId(), plan.run().flow(), user, now, key, plan);
        var backfill = new LiveBackfill(row, row.firstState());
        unfinished.put(row.id(), backfill);
        term.write(BackfillRow.INSERT, row.id(), row);
        owners.claim(backfill, user);
        return backfill::view;
    }

    Supplier<BackfillView> takeOver(long id, String user, boolean confine) {
        LiveBackfill backfill = unfinished.get(id);
        if (backfill == null) {
            throw hasEnded(parts.stored().get(id));
        }
        if (confine) {
            backfill.confine();
            term.write(BackfillRow.NEW_PLAN, id, backfill.row());
        }
        owners.claim(backfill, user);
        return backfill::view;
    }

    /** Pauses, resumes or cancels. */
    Supplier<BackfillView> change(long id, Status next, @Nullable String why, Instant now) {
        LiveBackfill backfill = unfinished.get(id);
        if (backfill == null) {
            BackfillView ended = parts.stored().get(id);
            if (next == Status.CANCELLING && ended.status() == Status.CANCELLED) {
                return () -> ended;
            }
            throw hasEnded(ended);
        }
        if (backfill.status() == Status.CANCELLING && next != Status.CANCELLING) {
            throw new ApiException(ErrorCode.CONFLICT, "Backfill %d is being cancelled.".formatted(id));
        }
        become(backfill, next, why, now);
        return backfill::view;
    }

    @Override
    public Optional<Instant> nextAlarm() {
        boolean busy = unfinished.values().stream().anyMatch(backfill -> backfill.hasRoom() || backfill.isDone());
        return busy ? Optional.of(Instant.EPOCH) : Optional.empty();
    }

    @Override
    public void act(Instant now) {
        owners.catchUp(unfinished.values());
        int allowance = MOST_RUNS_IN_A_TURN;
        for (LiveBackfill backfill : List.copyOf(unfinished.values())) {
            if (backfill.hasRoom() && allowance > 0) {
                allowance -= startRuns(backfill, allowance, now);
                store(backfill);
            }
            if (backfill.isDone()) {
                end(backfill, now);
            }
        }
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (change.node().isRoot()) {
            backfillOf(run)
                    .filter(backfill -> backfill.runIs(run.id(), change.after().status()))
                    .ifPresent(this::store);
        }
    }

    @Override
    public void projectChanged(long project, Instant now) {
        for (LiveBackfill backfill : unfinished.values()) {
            if (backfill.row().projectId() == project
                    && projectOf(backfill, now).isPresent()) {
                backfill.tryAgain();
                owners.review(backfill);
            }
        }
    }

    @Override
    public void usersChanged(Set<String> users, Instant now) {
        unfinished.values().stream().filter(it -> users.contains(it.owner())).forEach(owners::review);
    }

    /** @return how many it started */
    private int startRuns(LiveBackfill backfill, int allowance, Instant now) {
        Project project = projectOf(backfill, now).orElse(null);
        if (project == null) {
            return 0;
        }
        BackfillRow row = backfill.row();
        var origin = new Origin(RunKind.BACKFILL, row.plan().scheduleId(), row.id());
        int started = 0;
        try {
            RunRequest run =
                    row.plan().runOf(parts.catalog().currentVersion(project).graph(row.flow()));
            List<Entry> entries = parts.pastRuns()
                    .judge(
                            row.plan(),
                            run,
                            backfill.nextDates(),
                            term.liveRuns().stream().map(LiveRun::row));
            for (Entry entry : entries) {
                if (!entry.getsRun()) {
                    backfill.leftAlone(entry);
                } else if (backfill.hasRoom() && started < allowance) {
                    var submission = parts.requests().check(project, run, backfill.owner(), origin, entry.dates());
                    backfill.started(entry, term.submit(submission, now).id());
                    started++;
                } else {
                    break;
                }
            }
        } catch (ApiException refusal) {
            backfill.hold(refusal.detail());
        } catch (RuntimeException e) {
            if (Failures.isOutage(e)) {
                throw e;
            }
            backfill.hold(SetAside.reasonFor(e));
            parts.stored().setAside(row.id(), e);
        }
        return started;
    }

    /** If it has been deleted, the backfill is cancelled. */
    private Optional<Project> projectOf(LiveBackfill backfill, Instant now) {
        Optional<Project> project = parts.catalog().findProject(backfill.row().projectId());
        if (project.isEmpty()) {
            become(backfill, Status.CANCELLING, "cancelled, as its project has been deleted", now);
        }
        return project;
    }

    private void become(LiveBackfill backfill, Status next, @Nullable String why, Instant now) {
        backfill.become(next, why);
        store(backfill);
        if (next == Status.CANCELLING) {
            backfill.activeRuns().stream()
                    .flatMap(id -> term.find(id).stream())
                    .forEach(live -> term.tell(live, run -> run.kill("its backfill was " + why, now)));
        }
    }

    private void end(LiveBackfill backfill, Instant now) {
        backfill.end(now);
        store(backfill);
        BackfillRow row = backfill.row();
        unfinished.remove(row.id());
        BackfillView view = backfill.view();
        String summary = "Backfill %d, from %s to %s (%s), %s. It had %s."
                .formatted(
                        row.id(),
                        Dates.inWords(view.first(), view.zone()),
                        Dates.inWords(view.last(), view.zone()),
                        view.zone(),
                        view.status() == Status.CANCELLED ? "was " + view.reason() : "has ended",
                        view.progress().inWords());
        term.duty(Alerts.class)
                .backfillEnded(
                        row.projectId(),
                        row.flow(),
                        row.id(),
                        view.status() == Status.SUCCEEDED,
                        summary,
                        row.plan().summary());
    }

    private static ApiException hasEnded(BackfillView ended) {
        return new ApiException(
                ErrorCode.CONFLICT, "Backfill %d has ended as %s.".formatted(ended.id(), ended.status()));
    }

    private Optional<LiveBackfill> backfillOf(LiveRun run) {
        return Optional.ofNullable(run.row().origin().backfill()).map(unfinished::get);
    }

    private void store(LiveBackfill backfill) {
        term.write(BackfillRow.State.UPSERT, backfill.row().id(), backfill.state());
    }
}
