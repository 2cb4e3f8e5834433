package dev.sluice.scheduler.backfill;

import static dev.sluice.contracts.access.Permission.EXECUTE;

import dev.sluice.contracts.alert.About;
import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.access.Verdict;
import dev.sluice.scheduler.alert.Alerts;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Term;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/** Stops the backfills whose owners have lost EXECUTE, and lets them go on when that is back. */
final class BackfillOwners {

    private final Term term;
    private final Backfills.Factory parts;
    private final Consumer<LiveBackfill> store;
    private boolean caughtUp;

    BackfillOwners(Term term, Backfills.Factory parts, Consumer<LiveBackfill> store) {
        this.term = term;
        this.parts = parts;
        this.store = store;
    }

    /** Owners may have lost their rights while no scheduler led. */
    void catchUp(Collection<LiveBackfill> unfinished) {
        if (!caughtUp) {
            caughtUp = true;
            parts.owners().learn(unfinished.stream().map(LiveBackfill::owner).toList());
            unfinished.forEach(this::review);
        }
    }

    /** The user has just begun it, or asked to take it over. */
    void claim(LiveBackfill backfill, String user) {
        backfill.passTo(user);
        store.accept(backfill);
        projectOf(backfill).ifPresent(project -> parts.owners().hasShown(user, EXECUTE, project));
        review(backfill);
    }

    void review(LiveBackfill backfill) {
        projectOf(backfill).ifPresent(project -> {
            Verdict verdict = parts.owners().judge(backfill.owner(), EXECUTE, project);
            if (backfill.ownerMay(verdict)) {
                store.accept(backfill);
                if (verdict == Verdict.NO) {
                    stopped(backfill, project);
                } else {
                    audit(project, "continueBackfill", title(backfill) + " goes on, as its owner may run it again");
                }
            }
        });
    }

    private void stopped(LiveBackfill backfill, Project project) {
        BackfillRow row = backfill.row();
        String words = title(backfill) + " starts no more runs, because " + Owners.lacks(backfill.owner(), EXECUTE);
        audit(project, "suspendBackfill", words);
        term.duty(Alerts.class)
                .ownerLostRight(
                        project.id(),
                        new About(project.name(), row.flow(), null, row.id(), null, null),
                        words + ". Give the right back, or take the backfill over.",
                        row.plan().summary());
    }

    private void audit(Project project, String action, String words) {
        term.afterCommit(() -> parts.audit()
                .record(AuditEntry.SYSTEM, action, AuditEntry.Outcome.DONE, project.id(), project.name(), words));
    }

    private Optional<Project> projectOf(LiveBackfill backfill) {
        return parts.catalog().findProject(backfill.row().projectId());
    }

    private static String title(LiveBackfill backfill) {
        return "Backfill %d of flow '%s'"
                .formatted(backfill.row().id(), backfill.row().flow());
    }
}
