package dev.sluice.scheduler.alert;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.alert.About;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.Links;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.AlertKind;
import dev.sluice.flow.plan.Node;
import dev.sluice.scheduler.alert.send.Message;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.SchedulerSettings;
import java.net.URI;
import java.time.Clock;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** What each alert says. The subjects for failure and success are Azkaban's, because mail filters match on them. */
@Component
final class Wording {
    private final String server;
    private final @Nullable URI publicUrl;
    private final Clock clock;

    /** @param server what subjects call this installation */
    Wording(@Value("${sluice.alerts.server-name:Sluice}") String server, SchedulerSettings settings, Clock clock) {
        this.server = server;
        this.publicUrl = settings.publicUrl();
        this.clock = clock;
    }

    Message success(LiveRun run) {
        return ofRun(AlertKind.SUCCESS, run, "has succeeded", null, null);
    }

    Message firstFailure(LiveRun run, Failures failures) {
        return ofFailures(AlertKind.FIRST_FAILURE, run, "has encountered a failure", failures);
    }

    Message failure(LiveRun run, Failures failures) {
        return ofFailures(
                AlertKind.FAILURE, run, run.status() == Status.KILLED ? "was KILLED" : "has FAILED", failures);
    }

    private Message ofFailures(AlertKind kind, LiveRun live, String happened, Failures failures) {
        Run run = live.run();
        String reason = run.state(run.graph().root()).remark();
        Node culprit = failures.culprit();
        if (culprit == null) {
            return ofRun(kind, live, happened, reason, null);
        }
        NodeState state = run.state(culprit);
        var job = new About.Job(culprit.path(), state.attempt(), culprit.owner(), failures.otherJobs());
        return ofRun(kind, live, happened, reason == null ? state.remark() : reason, job);
    }

    /** @param change from the attempt that failed to the next */
    Message retry(LiveRun run, Change change) {
        var job = new About.Job(
                change.node().path(), change.before().attempt(), change.node().owner(), List.of());
        String reason = Stream.of(
                        change.before().remark(),
                        change.after().isHeldFor(Hold.Kind.RETRY_DELAY)
                                ? change.after().reason()
                                : null)
                .filter(Objects::nonNull)
                .collect(joining("; "));
        return ofRun(AlertKind.RETRY, run, "is retrying job '%s'".formatted(job.path()), reason, job);
    }

    Message deadline(LiveRun live, @Nullable String path, String what) {
        Run run = live.run();
        About.Job job = Optional.ofNullable(path)
                .flatMap(run.graph()::find)
                .map(node -> new About.Job(node.path(), run.state(node).attempt(), node.owner(), List.of()))
                .orElse(null);
        String happened = job == null ? "has missed a deadline" : "has missed a deadline for job '%s'".formatted(path);
        return ofRun(AlertKind.DEADLINE, live, happened, what, job);
    }

    Message missed(String project, String flow, String schedule, String what) {
        var about = new About(project, flow, schedule, null, null, null);
        return of(AlertKind.MISSED, about, "has missed a scheduled run", what);
    }

    Message stopped(About about, String what) {
        return of(
                AlertKind.MISSED, about, "has a stopped " + (about.schedule() == null ? "backfill" : "schedule"), what);
    }

    Message backfill(String project, String flow, long backfill, AlertKind kind, String summary) {
        var about = new About(project, flow, null, backfill, null, null);
        return of(
                kind, about, kind == AlertKind.SUCCESS ? "has been backfilled" : "has an incomplete backfill", summary);
    }

    Message test(String user) {
        String reason = user + " asked for a test";
        return new Message(
                UUID.randomUUID(), "TEST", clock.instant(), "Test alert from " + server, reason, null, null, null);
    }

    private Message ofRun(
            AlertKind kind, LiveRun live, String happened, @Nullable String reason, About.@Nullable Job job) {
        RunView view = live.view();
        String date = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(view.dates()
                .date()
                .truncatedTo(ChronoUnit.SECONDS)
                .atZone(view.dates().zone()));
        var run = new About.Run(view.id(), view.label(), date);
        return of(
                kind,
                new About(view.project(), view.flow(), null, view.origin().backfill(), run, job),
                happened,
                reason);
    }

    private Message of(AlertKind kind, About about, String happened, @Nullable String reason) {
        String subject = "Flow '%s' %s on %s".formatted(about.flow(), happened, server);
        return new Message(
                UUID.randomUUID(), kind.name(), clock.instant(), subject, reason, about, linkTo(about), null);
    }

    private @Nullable String linkTo(About about) {
        if (publicUrl == null) {
            return null;
        }
        var links = new Links(publicUrl);
        if (about.run() == null) {
            return links.flow(about.project(), about.flow());
        }
        About.Job job = about.job();
        return job == null
                ? links.run(about.run().id())
                : links.attempt(about.run().id(), job.path(), job.attempt());
    }
}
