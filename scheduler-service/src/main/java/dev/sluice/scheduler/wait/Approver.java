package dev.sluice.scheduler.wait;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.platform.access.Reach;
import dev.sluice.scheduler.history.RunRow;

/**
 * A caller who can see a run's approvals.
 *
 * @param executing the projects in which they hold EXECUTE
 */
record Approver(Identity identity, Reach executing) {
    /** Being named is a permission in itself, but not one that a token for reading has. */
    boolean mayDecide(Awaited.Approval approval, RunRow run) {
        if (approval.approvers().isEmpty()) {
            return executing.includes(run.projectId());
        }
        Scope scope = identity.scope();
        return approval.names(identity.name(), identity.groups())
                && (scope == null || scope.allows(Permission.EXECUTE, run.project()));
    }
}
