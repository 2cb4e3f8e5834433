package dev.sluice.jobs.account;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.type.JobException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides which OS user a job runs as.
 *
 * @param jobUser for confined jobs that ask for no user
 * @param trustsAll whether a confined job may run as the executor's own user
 * @param proxies whether {@code user.to.proxy} chooses the OS user, or is a property like any other
 */
public record UserPolicy(@Nullable String jobUser, boolean trustsAll, boolean proxies) {

    /** Nobody chose this user's name, and on many machines the OS account of that name may become root. */
    private static final String FIRST_ADMIN = "admin";

    /**
     * Empty for the executor's own user.
     *
     * @throws JobException if the job may not run as any
     */
    Optional<String> choose(JobSpec job, JobProperties properties) {
        RunAs rights = job.runAs();
        String wanted = proxies && RunAs.namesProxyUser(job.layers())
                ? properties.get(RunAs.PROXY_USER, "").strip()
                : "";
        boolean isListed = rights.proxyUsers().contains(wanted);
        if (isListed && !wanted.equals(FIRST_ADMIN)) {
            return Optional.of(wanted);
        }
        // The submitter's name is what the key holds when nobody sets it.
        if (!wanted.isEmpty() && !wanted.equals(properties.get("azkaban.flow.submituser", ""))) {
            if (isListed) {
                throw new JobException(
                        "'user.to.proxy' is '%s', which is a proxy user only as the project's creator, and is never switched to"
                                .formatted(wanted),
                        "name another account");
            }
            throw new JobException(
                    "'user.to.proxy' is '%s', which is not a proxy user of this project".formatted(wanted),
                    "have an admin add it to the project's proxy users, or remove the key, or set"
                            + " sluice.jobs.proxy-users=false to leave it without effect");
        }
        if (rights.confined() && jobUser != null) {
            return Optional.of(jobUser);
        }
        requireOwnUserAllowed(job);
        return Optional.empty();
    }

    boolean isOwnUserCertain(JobSpec job) {
        boolean mayProxy = proxies && (job.runAs().mayProxy() || RunAs.namesProxyUser(job.layers()));
        return !mayProxy && (!job.runAs().confined() || (trustsAll && jobUser == null));
    }

    void requireOwnUserAllowed(JobSpec job) {
        if (job.runAs().confined() && !trustsAll) {
            throw new JobException(RunAs.refusal("uploaded, started or changed this work"), RunAs.REMEDY);
        }
    }
}
