package dev.sluice.cli.imports;

import dev.sluice.cli.azkaban.Conf;
import java.nio.file.Path;
import java.util.Set;

/** What belongs to no project: users, properties for all jobs, and the settings that only an operator can match. */
final class ServerImport {
    private final Move move;
    private final Conf conf;
    private final Findings findings;

    ServerImport(Move move, Conf conf, Findings findings) {
        this.move = move;
        this.conf = conf;
        this.findings = findings;
    }

    /** @return the keys that Azkaban gives to jobs */
    Set<String> run(Path executorConfig) {
        if (!move.zone().getRules().equals(move.sluice().zone().getRules())) {
            findings.warn(
                    "Jobs are told the time in %s, and not in %2$s as in Azkaban. Set sluice.scheduler.zone=%2$s.",
                    move.sluice().zone(), move.zone());
        }
        if (!move.sluice().runsUsersWork()) {
            findings.warn("Only admins' work can run on this server, so a project with anyone else's schedule cannot be"
                    + " cut over. Start it with --job-user or --trust-all-users.");
        }
        if (move.sluice().executors().isEmpty()) {
            findings.warn("No executor is up, so nothing is known of plug-ins and clients.");
        }
        findings.note(
                "Azkaban does not tell the end that a schedule may have (endSchedTime). Set such ends again here.");
        if (!conf.isGiven()) {
            findings.note("Without --conf, users and the properties for all jobs are not looked at.");
            return Set.of();
        }
        findings.attempt("Users: ", () -> new UsersImport(move, findings).run(conf));
        var files = new ExecutorFiles(executorConfig, move, findings);
        findings.attempt("Properties: ", () -> files.run(conf));
        conf.setting("azkaban.executor.runtimeProps.override.eager")
                .filter(Boolean::parseBoolean)
                .ifPresent(
                        on -> findings.warn(
                                "In Azkaban a run's parameters beat a job's own keys. Set sluice.scheduler.parameters-win=true."));
        conf.setting("mail.host")
                .ifPresent(host -> findings.warn("Azkaban sends mail through %s. Set up mail in Sluice too.", host));
        return files.keys();
    }
}
