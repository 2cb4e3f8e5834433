package dev.sluice.scheduler.dependency;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.StartAfter;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.wait.FlowLinks;
import dev.sluice.flow.wait.FlowLinks.Edge;
import dev.sluice.flow.wait.FlowLinks.Flow;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.access.Verdict;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import dev.sluice.scheduler.submit.RunRequests;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Starts a flow when another's run ends, in the name of whoever uploaded it. The debt is stored with that end and
 * settled with the new run, so neither a crash nor a second end of the same run can lose or repeat it.
 */
final class Starts implements Duty {
    private static final Write OWED = Write.insertInto("flow_start", "on conflict do nothing");
    private static final Write SETTLED = Write.upsertInto("flow_start", "link, after_run", "run, refusal");
    private static final Origin AFTER_FLOW = new Origin(RunKind.AFTER_FLOW, null, null);

    @Component
    record Parts(
            Catalog catalog, RunHistory history, RunRequests requests, Upstreams upstreams, Owners owners, Rows rows)
            implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Starts(term, this);
        }
    }

    private final Term term;
    private final Parts parts;

    /** Runs that a restore ends. Their true end may have started its flows already. */
    private final Set<Long> cutOff = new HashSet<>();

    private boolean mayOwe = true;

    private Starts(Term term, Parts parts) {
        this.term = term;
        this.parts = parts;
    }

    @Override
    public void observe(LiveRun run, Change change) {
        Status status = change.after().status();
        if (!change.node().isRoot() || !status.isFinal() || cutOff.remove(run.id())) {
            return;
        }
        for (Edge edge :
                links().downstreamOf(new Flow(run.row().project(), run.row().flow()))) {
            StartAfter.On on = edge.link().on();
            if (on != null && on.includes(status.isGood())) {
                StartRow owed = StartRow.owed(edge, run.id(), change.at());
                term.write(OWED, List.of(owed.link(), run.id()), owed);
                term.afterCommit(() -> mayOwe = true);
            }
        }
    }

    @Override
    public void restored(Instant now) {
        term.liveRuns().forEach(run -> cutOff.add(run.id()));
    }

    @Override
    public void usersChanged(Set<String> users, Instant now) {
        mayOwe = true;
    }

    @Override
    public Optional<Instant> nextAlarm() {
        return mayOwe ? Optional.of(Instant.EPOCH) : Optional.empty();
    }

    @Override
    public void act(Instant now) {
        if (!mayOwe) {
            return;
        }
        mayOwe = false;
        String owed = "select * from flow_start where run is null and refusal is null order by after_run";
        for (StartRow row : parts.rows().list(StartRow.class, owed)) {
            settle(row, now).ifPresent(settled -> term.write(SETTLED, List.of(row.link(), row.afterRun()), settled));
        }
    }

    /** Empty while the uploader's permissions are not known. */
    private Optional<StartRow> settle(StartRow owed, Instant now) {
        Project project = parts.catalog().findProject(owed.projectId()).orElse(null);
        Edge edge = project == null ? null : edgeOf(owed, project);
        if (project == null || edge == null) {
            return Optional.of(owed.refused("The flow is no longer started by that one."));
        }
        if (links().cycleThrough(edge, step -> step.link().startsItsFlow()).isPresent()) {
            return Optional.of(owed.refused("The flows would start each other for ever."));
        }
        String user = parts.catalog().currentVersion(project).upload().uploadedBy();
        Verdict mayRun = parts.owners().judge(user, Permission.SCHEDULE, project);
        var upstream = parts.upstreams().find(edge.link().upstream(), project.id(), user);
        if (mayRun == Verdict.UNKNOWN || upstream instanceof Upstreams.Undecided) {
            return Optional.empty();
        }
        if (upstream instanceof Upstreams.Missing missing) {
            return Optional.of(owed.refused(StringUtils.capitalize(missing.why()) + "."));
        }
        return Optional.of(
                mayRun == Verdict.YES
                        ? start(owed, project, user, now)
                        : owed.refused("User '%s', who uploaded the flow, does not have SCHEDULE.".formatted(user)));
    }

    private StartRow start(StartRow owed, Project project, String user, Instant now) {
        try {
            RunDates ended = parts.history().run(owed.afterRun()).dates();
            var dates = new RunDates(
                    ended.date(), ended.intervalStart(), ended.intervalEnd(), now, ended.zone(), ended.nextDue());
            var request = RunRequest.of(project.name(), owed.flow());
            return owed.started(term.submit(parts.requests().check(project, request, user, AFTER_FLOW, dates), now)
                    .id());
        } catch (ApiException refusal) {
            return owed.refused(refusal.detail());
        }
    }

    private @Nullable Edge edgeOf(StartRow owed, Project project) {
        return links().upstreamOf(new Flow(project.name(), owed.flow())).stream()
                .filter(edge ->
                        edge.link().startsItsFlow() && StartRow.idOf(edge).equals(owed.link()))
                .findFirst()
                .orElse(null);
    }

    private FlowLinks links() {
        return term.duty(Links.class).all();
    }
}
