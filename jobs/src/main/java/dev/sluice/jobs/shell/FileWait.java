package dev.sluice.jobs.shell;

import dev.sluice.flow.properties.Settings;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import dev.sluice.jobs.type.WaitKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Waits until something matches {@code file}. Bash looks, so that it sees what the job's OS user would see. */
public final class FileWait implements WaitKind {
    private static final Pattern SCHEME = Pattern.compile("\\w++://");

    @Override
    public String name() {
        return "file";
    }

    @Override
    public Launch check(JobContext job) throws IOException {
        Settings settings = job.properties().settings();
        String path = settings.require("file");
        if (SCHEME.matcher(path).lookingAt()) {
            throw new JobException(
                    "'%s' is not a path on the executor".formatted(path),
                    "wait with that system's client, as in command: hdfs dfs -test -e PATH");
        }
        String pattern = Template.of(settings, "file").strip().fill(FileWait::literally);
        String script = IOUtils.toString(
                Objects.requireNonNull(FileWait.class.getResource("file-wait.bash")), StandardCharsets.UTF_8);
        return Launch.ofCommand(List.of("bash", "-c", script, "file-wait", pattern, path));
    }

    /** A star in a value is a star. */
    private static String literally(String value) {
        return value.replaceAll("[*?\\[]", "[$0]").replace("\\", "[\\\\]");
    }
}
