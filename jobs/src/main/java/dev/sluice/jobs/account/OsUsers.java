package dev.sluice.jobs.account;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.type.JobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Finds each job its OS user, and a place where that user can work. */
public final class OsUsers {

    /** Every job runs as this process's user, whatever it asks for. */
    public static final OsUsers NO_SWITCHING = new OsUsers(new UserPolicy(null, true, false), Path.of(""), "");

    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(1);

    private record Known(OsUser user, Instant until) {}

    private final UserPolicy policy;
    private final Path commons;
    private final Path area;
    private final Map<String, Known> known = new ConcurrentHashMap<>();

    /**
     * @param commons a folder that all users can enter, in which this executor makes its own when it first needs it
     * @throws JobException if no job could run as the policy's job user
     */
    public OsUsers(UserPolicy policy, Path commons, String executorId) {
        this.policy = policy;
        this.commons = commons.toAbsolutePath().normalize();
        this.area = this.commons.resolve("sluice-" + executorId);
        String jobUser = policy.jobUser();
        if (jobUser != null && find(jobUser).uid() == Switching.OWN_UID) {
            throw new JobException(
                    "The job user '%s' is the one that Sluice itself runs as".formatted(jobUser),
                    "name another account, or trust all users");
        }
    }

    /** Where the directories of other users' runs are. It is made when the first one needs it. */
    public Path area() {
        return area;
    }

    /** Whether the job is sure to run as the executor's own user, in its run's directory as that is. */
    public boolean leaveAlone(JobSpec job) {
        return policy.isOwnUserCertain(job);
    }

    /**
     * Where a run's directory is to be used. If any of its jobs may switch user, it moves before the first one starts.
     *
     * @param isInUse whether a job that runs as the executor's own user is at work in a directory
     */
    public Path locate(JobSpec job, Path runDirectory, Predicate<Path> isInUse) throws IOException {
        if (!policy.proxies() || !job.runAs().mayProxy()) {
            return runDirectory;
        }
        synchronized (this) {
            return Files.isSymbolicLink(runDirectory) || !isInUse.test(runDirectory)
                    ? share(runDirectory, isInUse).path()
                    : runDirectory;
        }
    }

    /**
     * Empty if the job is to run as the executor's own user.
     *
     * @param link where the attempt's scratch folder would be
     */
    public Optional<Guest> receive(
            JobSpec job, JobProperties properties, Path runDirectory, Path link, Predicate<Path> isInUse)
            throws IOException {
        Optional<OsUser> chosen = policy.choose(job, properties).map(this::find);
        if (chosen.isEmpty()) {
            return Optional.empty();
        }
        OsUser user = chosen.get();
        if (user.uid() == Switching.OWN_UID) {
            policy.requireOwnUserAllowed(job);
            return Optional.empty();
        }
        // An earlier try may have handed its folder over already.
        SharedFolder.deleteBehind(link);
        Files.deleteIfExists(link);
        SharedFolder own = SharedFolder.inPlaceOf(link, area);
        if (!job.belongsToRun()) {
            return Optional.of(new Guest(user, Switching.here().accountOf(user), own, own.path()));
        }
        synchronized (this) {
            SharedFolder directory = share(runDirectory, isInUse);
            // It could change the scripts of a job that has more rights.
            if (job.runAs().confined() && (isInUse.test(runDirectory) || isInUse.test(directory.path()))) {
                throw inUse();
            }
            return Optional.of(new Guest(user, directory.admit(user), own, directory.path()));
        }
    }

    private SharedFolder share(Path runDirectory, Predicate<Path> isInUse) throws IOException {
        if (Files.isSymbolicLink(runDirectory)) {
            return SharedFolder.behind(runDirectory)
                    .orElseThrow(() -> new JobException(
                            "The run's working directory is gone from " + FileNames.toText(area),
                            "run the flow again from its start"));
        }
        if (isInUse.test(runDirectory)) {
            throw inUse();
        }
        return SharedFolder.inPlaceOf(runDirectory, area);
    }

    private static JobException inUse() {
        return new JobException(
                "A change made while the run was under way has this job run as another OS user, who cannot be let into"
                        + " the working directory while other jobs run there as the executor's own",
                "resume the run once they have ended");
    }

    private OsUser find(String name) {
        Known last = known.get(name);
        if (last != null && last.until().isAfter(Instant.now())) {
            return last.user();
        }
        OsUser user = OsUser.named(name);
        if (user.uid() != Switching.OWN_UID) {
            requireSwitch(Switching.here().accountOf(user));
        }
        known.put(name, new Known(user, Instant.now().plus(REMEMBERED_FOR)));
        return user;
    }

    private void requireSwitch(Account account) {
        String folder = FileNames.toText(commons);
        String answer;
        try {
            answer = account.shell(Tool.BRIEF, "[ -x \"$1\" ] || echo shut", folder);
        } catch (IOException e) {
            throw new JobException(
                    "The executor may not switch to the OS user '%s' (%s)".formatted(account.name(), e.getMessage()),
                    "run it as root, or let its user run any command as '%s' through sudo without a password"
                            .formatted(account.name()));
        }
        if (answer.endsWith("shut\n")) {
            throw new JobException(
                    "The OS user '%s' cannot enter %s, where its jobs would work".formatted(account.name(), folder),
                    "set sluice.executor.shared-folder to a folder that exists and that all users may enter");
        }
        if (account.isBehindSudo() && !Switching.isInstalled(ThroughSudo.GRANTER)) {
            throw new JobException(
                    "The executor may not switch to the OS user '%s' without setfacl, which lets it into its folders"
                            .formatted(account.name()),
                    "install the package 'acl' on the executor's machine");
        }
    }
}
