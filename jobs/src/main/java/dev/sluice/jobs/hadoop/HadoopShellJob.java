package dev.sluice.jobs.hadoop;

import dev.sluice.jobs.command.CommandJob;
import dev.sluice.jobs.type.CommandLine;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A {@code command} job that passes options to Hadoop, and skips the commands that the executor's settings rule out. */
public final class HadoopShellJob extends HadoopFamilyJob {

    private static final String ALLOWED = "command.whitelist.regex";
    private static final String DENIED = "command.blacklist.regex";

    @Override
    public String name() {
        return "hadoopShell";
    }

    @Override
    public Optional<String> findClient(JobContext machine) {
        return Optional.of(Client.find(machine, "hadoop", "hadoop").program());
    }

    @Override
    public Launch prepare(JobContext job) {
        var commands = new ArrayList<List<String>>();
        for (String line : CommandJob.lines(job)) {
            if (!matches(job, ALLOWED, line, true)) {
                commands.add(sayItIsSkipped(line, "does not match " + ALLOWED));
            } else if (matches(job, DENIED, line, false)) {
                commands.add(sayItIsSkipped(line, "matches " + DENIED));
            } else {
                commands.add(CommandLine.split(line));
            }
        }
        var environment = new HashMap<>(identity(job));
        String options = job.properties().get("hadoop.global.opts");
        if (options != null) {
            environment.put("HADOOP_OPTS", (job.environment().getOrDefault("HADOOP_OPTS", "") + " " + options).strip());
        }
        return new Launch(commands, environment);
    }

    private static List<String> sayItIsSkipped(String line, String why) {
        return List.of("printf", "Skipped, because it %s: %s\\n", why, line);
    }

    private static boolean matches(JobContext job, String key, String line, boolean ifUnset) {
        String regex = job.properties().get(key);
        try {
            return regex == null ? ifUnset : Pattern.matches(regex, line);
        } catch (PatternSyntaxException e) {
            throw new JobException(
                    "'%s' is not a regular expression: %s".formatted(key, e.getDescription()), "correct or remove it");
        }
    }
}
