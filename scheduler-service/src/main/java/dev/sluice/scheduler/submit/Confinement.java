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

    /** Whether confined work can run at all. */
    public boolean hasUser() {
        return hasUser;
    }

    /** On the thread of the request, before it is carried out or kept for later. */
    public static RunRequest ofCaller(RunRequest request) {
        return Caller.isAdmin() ? request : request.asConfined();
    }

    /**
     * For a call that makes work the caller's, or puts their data into it, on the thread of the request.
     *
     * @return whether that confines the work
     */
    public boolean admitCaller() {
        boolean confined = !Caller.isAdmin();
        requireUserForPerson(confined);
        return confined;
    }

    /** For a task with no run, such as a connection test, on the thread of the request. */
    public RunAs ofCallersTask(Project project) {
        OsAccess access = project.osAccess();
        boolean confined = admitCaller() || access.confinedValues();
        requireUserForValues(access);
        return new RunAs(confined, access.proxyUsers(), false);
    }

    void check(Project project, int version, boolean confined) {
        requireUserForPerson(confined);
        if (!hasUser && project.osAccess().confinedVersions().contains(version)) {
            throw refusal("uploaded this work, or overrode one of its jobs", "have an admin upload it again, or ");
        }
        requireUserForValues(project.osAccess());
    }

    private void requireUserForPerson(boolean confined) {
        if (!hasUser && confined) {
            throw refusal("starts this work or gives it data", "");
        }
    }

    private void requireUserForValues(OsAccess access) {
        if (!hasUser && access.confinedValues()) {
            throw refusal(
                    "has set a variable, secret or connection that this work can use",
                    "have an admin set its value again, or ");
        }
    }

    private static ApiException refusal(String deed, String ownFix) {
        return new ApiException(ErrorCode.NO_JOB_USER, RunAs.refusal(deed) + ". Fix: " + ownFix + RunAs.REMEDY + ".");
    }
}
