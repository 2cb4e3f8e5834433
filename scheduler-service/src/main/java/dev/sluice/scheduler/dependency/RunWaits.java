package dev.sluice.scheduler.dependency;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.RunSettings;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.FlowLinks;
import dev.sluice.flow.wait.FlowLinks.Flow;
import dev.sluice.flow.wait.Periods;
import dev.sluice.flow.wait.Wait;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.rows.Rows;
import dev.sluice.scheduler.schedule.ScheduleBook;
import dev.sluice.scheduler.wait.StoredWatch;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Waits for another flow's runs. Each is judged again when one of those, a project or a permission changes. */
final class RunWaits extends StoredWatch<Awaited.Runs> {
    @Component
    record Parts(Upstreams upstreams, ScheduleBook schedules, Rows rows) implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new RunWaits(term, this);
        }
    }

    private final Parts parts;
    private final Map<Flow, Set<Wait>> byUpstream = new HashMap<>();

    private RunWaits(Term term, Parts parts) {
        super(term, Awaited.Runs.class);
        this.parts = parts;
    }

    @Override
    public void look(Wait wait, Instant now) {
        byUpstream
                .computeIfAbsent(upstreamOf(wait), flow -> new LinkedHashSet<>())
                .add(wait);
        lookUpSoon(wait);
    }

    @Override
    public void forget(Wait wait) {
        byUpstream.computeIfPresent(
                upstreamOf(wait), (flow, waits) -> waits.remove(wait) && waits.isEmpty() ? null : waits);
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (!byUpstream.isEmpty() && change.node().isRoot() && change.isNewStatus()) {
            RunDates changed = run.row().dates();
            byUpstream.getOrDefault(new Flow(run.row().project(), run.row().flow()), Set.of()).stream()
                    .filter(wait -> Periods.mayMatch(wait.run().settings().dates(), changed))
                    .forEach(this::lookUpSoon);
        }
    }

    /** A project that has only just been made is not known by its id, so all are judged. */
    @Override
    public void projectChanged(long project, Instant now) {
        lookAgain(wait -> true);
    }

    @Override
    public void usersChanged(Set<String> users, Instant now) {
        lookAgain(wait -> users.contains(wait.run().settings().submittedBy()));
    }

    private void lookAgain(Predicate<Wait> concerned) {
        byUpstream.values().stream().flatMap(Set::stream).filter(concerned).forEach(this::lookUpSoon);
    }

    @Override
    protected void lookUp(Wait wait, Instant now) {
        RunSettings own = wait.run().settings();
        var upstream =
                parts.upstreams().find(awaitedBy(wait).flow(), own.project().id(), own.submittedBy());
        if (upstream instanceof Upstreams.Found found) {
            judge(wait, found.project(), now);
        } else if (upstream instanceof Upstreams.Missing missing) {
            waits().notYet(wait, missing.why(), now);
        } else {
            waits().couldNotLook(
                            wait, "the permissions of user '%s' are being looked up".formatted(own.submittedBy()), now);
        }
    }

    private void judge(Wait wait, Project project, Instant now) {
        Awaited.Runs awaited = awaitedBy(wait);
        String flow = awaited.flow().flow();
        var timetables = new HashMap<Long, Timetable>();
        for (ScheduleBook.Entry schedule : parts.schedules().ofFlow(project.id(), flow)) {
            if (schedule.timetable() == null) {
                // Without its times, what is missing cannot be told.
                String why = "its schedule '%s' is suspended, because %s"
                        .formatted(schedule.view().name(), schedule.view().reason());
                waits().notYet(wait, why, now);
                return;
            }
            timetables.put(schedule.view().id(), schedule.timetable());
        }
        var periods = new Periods(
                wait.run().settings().dates(), timetables, new StoredRuns(parts.rows(), project.id(), flow));
        Periods.Verdict verdict = awaited.byDate() ? periods.byDate() : periods.byInterval();
        if (verdict.met()) {
            waits().met(wait, Map.of(), awaited.inWords() + ": " + verdict.words(), now);
        } else {
            waits().notYet(wait, verdict.words() + cycleOf(wait), now);
        }
    }

    private String cycleOf(Wait wait) {
        RunSettings own = wait.run().settings();
        FlowLinks links = term.duty(Links.class).all();
        return links
                .upstreamOf(
                        new Flow(own.project().name(), wait.run().graph().flow().id()))
                .stream()
                .filter(edge -> edge.upstream().equals(upstreamOf(wait)))
                .findFirst()
                .flatMap(edge -> links.cycleThrough(edge, any -> true))
                .map(cycle -> "; "
                        + FlowLinks.inWords(
                                cycle,
                                flow -> flow.project()
                                                .equalsIgnoreCase(own.project().name())
                                        || parts.upstreams().mayRead(own.submittedBy(), flow.project())))
                .orElse("");
    }

    private Flow upstreamOf(Wait wait) {
        var name = awaitedBy(wait).flow();
        return new Flow(name.projectOr(wait.run().settings().project().name()), name.flow());
    }
}
