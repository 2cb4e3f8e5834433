package dev.sluice.scheduler.control;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.ResumeRequest;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.run.Touched;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Recollection;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.loop.Submission;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.submit.Confinement;
import dev.sluice.scheduler.submit.IdempotencyKey;
import dev.sluice.scheduler.submit.RunRequests;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What people can ask of runs. Each returns once its effect is stored. */
@Component
final class RunCommands {
    private static final Set<Status> ANY = EnumSet.allOf(Status.class);
    private static final Set<Status> UNDER_WAY = EnumSet.of(Status.RUNNING, Status.FAILED_FINISHING, Status.PAUSED);

    private record Named(String project) {}

    private final RunLoop loop;
    private final Recollection recollection;
    private final Catalog catalog;
    private final RunRequests requests;
    private final ManualDates dates;
    private final RunHistory history;
    private final KeyedRequests keyed;

    RunCommands(
            RunLoop loop,
            Recollection recollection,
            Catalog catalog,
            RunRequests requests,
            ManualDates dates,
            RunHistory history,
            KeyedRequests keyed) {
        this.loop = loop;
        this.recollection = recollection;
        this.catalog = catalog;
        this.requests = requests;
        this.dates = dates;
        this.history = history;
        this.keyed = keyed;
    }

    RunView submit(RunRequest request, String user, @Nullable String idempotencyKey) {
        return submit(
                request, project -> dates.of(project, request), user, idempotencyKey, () -> keyed.digestOf(request));
    }

    private RunView submit(
            RunRequest request,
            Function<Project, RunDates> period,
            String user,
            @Nullable String idempotencyKey,
            Supplier<UUID> digestOfRequest) {
        if (idempotencyKey == null) {
            Submission submission = check(request, period, user);
            return loop.call((term, now) -> term.submit(submission, now)::view);
        }
        UUID digest = digestOfRequest.get();
        // Looked up before the checks too, since a repeat must get its run even if the flow is locked or gone by now.
        Optional<RunRow> stored = history.submittedWith(user, IdempotencyKey.checked(idempotencyKey));
        if (stored.isPresent()) {
            return keyed.asRepeat(stored.get().view(), request, digest);
        }
        Submission submission = check(request, period, user).withKey(idempotencyKey);
        record Answer(RunView run, boolean isNew) {}
        Answer answer = loop.call((term, now) -> {
            Optional<Supplier<RunView>> earlier = earlier(term, user, idempotencyKey);
            if (earlier.isPresent()) {
                return () -> new Answer(earlier.get().get(), false);
            }
            LiveRun run = term.submit(submission, now);
            keyed.remember(term, run, digest);
            return () -> new Answer(run.view(), true);
        });
        return answer.isNew() ? answer.run() : keyed.asRepeat(answer.run(), request, digest);
    }

    private Submission check(RunRequest request, Function<Project, RunDates> period, String user) {
        Project project = recollection.recall(
                new Named(request.project().toLowerCase(Locale.ROOT)), unknown -> catalog.project(request.project()));
        // Before the dates, so that nothing is remembered about a flow that does not exist.
        catalog.currentVersion(project).graph(request.flow());
        return requests.check(project, Confinement.ofCaller(request), user, Origin.MANUAL, period.apply(project));
    }

    private Optional<Supplier<RunView>> earlier(Term term, String user, String idempotencyKey) {
        return term.justSubmitted(user, idempotencyKey)
                .<Supplier<RunView>>map(run -> run::view)
                .or(() -> history.submittedWith(user, idempotencyKey).map(row -> row::view));
    }

    RunView rerun(long id, String user, @Nullable String idempotencyKey) {
        RunRow earlier = history.run(id);
        return submit(
                requests.sameAs(earlier),
                project -> dates.sameAs(earlier.dates()),
                user,
                idempotencyKey,
                () -> keyed.digestOfRerun(id));
    }

    RunView kill(long id, String user) {
        return tell(id, ANY, "killed", (run, now) -> run.kill("killed by " + user, now));
    }

    Touched killJob(long id, String job, boolean dryRun, String user) {
        return loop.call((term, now) -> {
            LiveRun live = liveRun(term, id, UNDER_WAY, "changed");
            Node node = RunRequests.nodeAt(live.run().graph(), job);
            List<String> killed =
                    live.run().atWorkIn(node).stream().map(Node::path).toList();
            if (killed.isEmpty()) {
                throw conflict(
                        id,
                        "has nothing at work in %s, which is %s. To keep a job from starting, mark it"
                                .formatted(job, live.run().state(node).status()));
            }
            if (!dryRun) {
                term.tell(live, run -> run.killJob(node, "killed by " + user, now));
            }
            return () -> new Touched(live.view(), List.of(), List.of(), killed);
        });
    }

    RunView pause(long id, String user) {
        return tell(id, UNDER_WAY, "paused", (run, now) -> run.pause("paused by " + user, now));
    }

    RunView unpause(long id) {
        return tell(id, ANY, "resumed", Run::unpause);
    }

    RunView retryFailed(long id) {
        return tell(id, UNDER_WAY, "retried", Run::reopen);
    }

    RunView resume(long id, ResumeRequest request, String user) {
        boolean byAdmin = Caller.isAdmin();
        return loop.call((term, now) -> {
            LiveRun live = term.find(id).orElse(null);
            if (live == null) {
                RunRow ended = history.run(id);
                if (ended.status() == Status.SUCCEEDED) {
                    throw conflict(id, "has succeeded, so there is nothing to resume. Rerun it instead");
                }
                RunRow resumed = requests.resumed(ended, request, byAdmin, now);
                String why = describeResume(resumed, request, user);
                return term.revive(resumed, term.rebuild(resumed), run -> run.reopen(why, now), now)::view;
            }
            if (live.status() != Status.PAUSED) {
                throw conflict(id, "is " + live.status() + ". Only a paused or an ended run can be resumed");
            }
            if (request.newestVersion() || request.parameters() != null) {
                throw conflict(id, "has not ended, so its version and parameters cannot change");
            }
            term.tell(live, run -> run.unpause(now));
            return live::view;
        });
    }

    private static String describeResume(RunRow run, ResumeRequest request, String user) {
        Map<String, String> given = Objects.requireNonNullElse(request.parameters(), Map.of());
        return "resumed by %s, with version %d%s"
                .formatted(user, run.version(), given.isEmpty() ? "" : " and other parameters");
    }

    private RunView tell(long id, Set<Status> allowed, String participle, BiConsumer<Run, Instant> event) {
        return loop.call((term, now) -> {
            LiveRun live = liveRun(term, id, allowed, participle);
            term.tell(live, run -> event.accept(run, now));
            return live::view;
        });
    }

    private LiveRun liveRun(Term term, long id, Set<Status> allowed, String participle) {
        LiveRun live = term.find(id).orElse(null);
        Status status = live == null ? history.run(id).status() : live.status();
        if (live == null || status.isFinal()) {
            throw new ApiException(
                    ErrorCode.RUN_ENDED,
                    "Run %d has ended as %s, so it cannot be %s.".formatted(id, status, participle));
        }
        if (!allowed.contains(status)) {
            throw conflict(id, "is " + status + ", so it cannot be " + participle);
        }
        return live;
    }

    private static ApiException conflict(long run, String state) {
        return new ApiException(ErrorCode.CONFLICT, "Run " + run + " " + state + ".");
    }
}
