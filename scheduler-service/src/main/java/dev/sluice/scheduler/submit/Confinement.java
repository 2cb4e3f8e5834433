package dev.sluice.scheduler.submit;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.catalog.OsAccess;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.catalog.Project;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/**
 * Work that someone who is no admin had a say in is confined: it does not run as the executor's own OS user, unless all
 * users are trusted. Executors hold to that themselves. This refuses at once what they would have no user for.
 */
@Component
public final class Confinement {

    private final boolean hasUser;

    Confinement(
            @Value("${sluice.jobs.user:}") String jobUser,
            @Value("${sluice.jobs.trust-all-users:true}") boolean trustsAll) {
        hasUser = trustsAll || !jobUser.isBlank();
    }

    /** On the thread of the request, before it is carried out or kept for later. */
    public static RunRequest ofCaller(RunRequest request) {
        return Caller.isAdmin() ? request : request.asConfined();
    }

    /** For a task with no run, such as a connection test, on the thread of the request. */
    public RunAs ofCallersTask(Project project) {
        OsAccess access = project.osAccess();
        boolean confined = !Caller.isAdmin() || access.confinedValues();
        requireUserIf(confined);
        return new RunAs(confined, access.proxyUsers(), false);
    }

    void check(Project project, int version, boolean confined) {
        requireUserIf(confined || project.osAccess().confines(version));
    }

    private void requireUserIf(boolean confined) {
        if (confined && !hasUser) {
            throw new ApiException(ErrorCode.NO_JOB_USER, RunAs.REFUSAL + ". Fix: " + RunAs.REMEDY + ".");
        }
    }
}
