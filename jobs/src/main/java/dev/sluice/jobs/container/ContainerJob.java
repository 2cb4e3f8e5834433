package dev.sluice.jobs.container;

import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Settings;
import dev.sluice.jobs.shell.BoundScript;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.JobType;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Runs {@code image} in the foreground, under a name by which it can be removed after a kill. */
public final class ContainerJob implements JobType {
    private static final List<String> CLIENTS = List.of("docker", "podman");
    private static final Pattern IMAGE = Pattern.compile("\\w[\\w./:@-]*+");
    private static final String OUTPUTS = "/sluice/outputs";

    /** Written beforehand, because after a kill the job's settings can no longer be told from its data. */
    private static final String REMOVAL = "remove-container";

    @Override
    public String name() {
        return "container";
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        Settings settings = job.properties().settings();
        String image = settings.require("image");
        if (!IMAGE.matcher(image).matches()) {
            throw new JobException("'%s' is not the name of an image".formatted(image), "write it like debian:12");
        }
        String client = clientOf(job);
        String container = "sluice-" + UUID.randomUUID();
        Files.writeString(job.scratchFile(REMOVAL), BoundScript.quote(client) + " rm --force " + container + "\n");

        var command = new ArrayList<>(List.of(client, "run", "--rm", "--name", container));
        command.addAll(List.of("--volume", job.environment().get("JOB_OUTPUT_PROP_FILE") + ":" + OUTPUTS));
        command.addAll(List.of("--env", "JOB_OUTPUT_PROP_FILE=" + OUTPUTS));
        // By name alone: the client takes each value from its own environment, where other users cannot see it.
        job.portableVariables().keySet().forEach(name -> command.addAll(List.of("--env", name)));
        command.addAll(Words.options(settings));
        command.add(image);
        command.addAll(Words.command(settings));
        return Launch.ofCommand(command);
    }

    @Override
    public List<List<String>> afterKill(JobContext job, Path log) {
        return List.of(List.of("bash", "-p", FileNames.toText(job.scratch().resolve(REMOVAL))));
    }

    @Override
    public Optional<String> findClient(JobContext machine) {
        return Optional.of(clientOf(machine));
    }

    @Override
    public boolean keepsDataApart(JobProperties properties) {
        return true;
    }

    private static String clientOf(JobContext job) {
        String chosen = job.properties().settings().get("client", "");
        List<String> names = chosen.isEmpty() ? CLIENTS : List.of(chosen);
        return names.stream()
                .flatMap(name -> job.findProgram(name).stream())
                .findFirst()
                .map(FileNames::toText)
                .orElseThrow(() -> new JobException(
                        "There is no program '%s' on this executor".formatted(String.join("' or '", names)),
                        "install it, or set 'client' to its path"));
    }
}
