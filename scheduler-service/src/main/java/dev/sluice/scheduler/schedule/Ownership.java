package dev.sluice.scheduler.schedule;

import static dev.sluice.contracts.access.Permission.SCHEDULE;

import dev.sluice.contracts.alert.About;
import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.schedule.ScheduleView.Status;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.access.Verdict;
import dev.sluice.scheduler.alert.Alerts;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.schedule.ScheduleStore.Holding;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Suspends the schedules whose owners have lost SCHEDULE, and lets them go on when that is back. */
final class Ownership {

    private final Term term;
    private final Schedules.Parts parts;
    private final OpenSchedules open;
    private final Firing firing;
    private boolean caughtUp;

    Ownership(Term term, Schedules.Parts parts, OpenSchedules open, Firing firing) {
        this.term = term;
        this.parts = parts;
        this.open = open;
        this.firing = firing;
    }

    /** Owners may have lost their rights while no scheduler led. */
    void catchUp(Instant now) {
        if (!caughtUp) {
            caughtUp = true;
            List<String> owners = parts.store().owners();
            parts.owners().learn(owners);
            reviewThoseOf(Set.copyOf(owners), now);
        }
    }

    /** For a schedule whose owner has just saved it, uploaded it or taken it over. */
    void claimed(Schedule schedule, Project project, Instant now) {
        parts.owners().hasShown(schedule.definition().owner(), SCHEDULE, project);
        review(schedule, project, now);
    }

    /** Reads no schedule of a project in which nothing changes. */
    void reviewThoseOf(Set<String> users, Instant now) {
        List<Holding> holdings = parts.store().holdings(users);
        Map<Long, Project> projects = parts.catalog()
                .projects(holdings.stream().map(Holding::projectId).toList());
        for (Holding holding : holdings) {
            Project project = projects.get(holding.projectId());
            if (project != null && isOutOfStep(holding.owner(), project, holding.barred())) {
                parts.store().ofProject(project.id()).forEach(open::open);
            }
        }
        // Those that this turn has changed are among them, though the query could not see that.
        for (Schedule schedule :
                open.select(List.of(), it -> users.contains(it.definition().owner()))) {
            long id = schedule.stored().projectId();
            Project project = projects.containsKey(id)
                    ? projects.get(id)
                    : parts.catalog().findProject(id).orElse(null);
            if (project != null) {
                review(schedule, project, now);
            }
        }
    }

    /** Reads none of its schedules if nothing changes. */
    void reviewThoseIn(Project project, Instant now) {
        if (parts.store().holdingsIn(project.id()).stream()
                .anyMatch(it -> isOutOfStep(it.owner(), project, it.barred()))) {
            parts.store().ofProject(project.id()).forEach(open::open);
        }
        reviewOpenIn(project, now);
    }

    void reviewOpenIn(Project project, Instant now) {
        open.select(List.of(), schedule -> schedule.stored().projectId() == project.id())
                .forEach(schedule -> review(schedule, project, now));
    }

    private void review(Schedule schedule, Project project, Instant now) {
        if (!isOutOfStep(schedule.definition().owner(), project, schedule.isBarred())) {
            return;
        }
        ScheduleRow row = schedule.stored();
        if (schedule.isBarred()) {
            firing.change(schedule, now, () -> schedule.setBarredAt(null));
            audit(row, "continueSchedule", "The %s goes on, as its owner may run it again".formatted(row.title()));
        } else if (row.status() != Status.ENDED) {
            // Not through Firing.change, which would first start a run that is due.
            schedule.setBarredAt(now);
            Definition definition = schedule.definition();
            String words = "The %s is suspended, because %s"
                    .formatted(row.title(), Owners.lacks(definition.owner(), SCHEDULE));
            audit(row, "suspendSchedule", words);
            term.duty(Alerts.class)
                    .ownerLostRight(
                            row.projectId(),
                            new About(row.project(), row.flow(), row.name(), null, null, null),
                            words + ". Give the right back, or take the schedule over.",
                            Objects.requireNonNullElse(definition.run().notifications(), Notifications.DEFAULT));
        }
    }

    /** While nothing is known of the owner, nothing is. */
    private boolean isOutOfStep(String owner, Project project, boolean barred) {
        return parts.owners().judge(owner, SCHEDULE, project) == (barred ? Verdict.YES : Verdict.NO);
    }

    private void audit(ScheduleRow row, String action, String words) {
        term.afterCommit(() -> parts.audit()
                .record(AuditEntry.SYSTEM, action, AuditEntry.Outcome.DONE, row.projectId(), row.project(), words));
    }
}
