package dev.sluice.jobs.script;

import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.Property;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.JobType;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs {@code <interpreter> <script> --key value ...}, with each of the job's other properties. */
abstract class InterpreterJob implements JobType {

    private final String interpreterKey;
    private final List<String> defaultInterpreters;

    /** @param defaultInterpreters tried in order if the key is not set; with none, the key is required */
    InterpreterJob(String interpreterKey, String... defaultInterpreters) {
        this.interpreterKey = interpreterKey;
        this.defaultInterpreters = List.of(defaultInterpreters);
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        String script = job.properties().require("script").strip();
        boolean isChosen = job.properties().get(interpreterKey) != null || defaultInterpreters.isEmpty();
        String chosen = isChosen ? job.properties().require(interpreterKey).strip() : "";
        var command = new ArrayList<>(List.of(interpreter(job, chosen), script));
        Set<String> ownKeys = Set.of("type", "script", interpreterKey);
        for (Property property : job.properties().all()) {
            if (!ownKeys.contains(property.key())) {
                command.add("--" + property.key());
                command.add(property.value());
            }
        }
        return Launch.ofCommand(command);
    }

    @Override
    public final Optional<String> findClient(JobContext machine) {
        String chosen = machine.properties().get(interpreterKey, "").strip();
        return chosen.isEmpty() && defaultInterpreters.isEmpty()
                ? Optional.empty()
                : Optional.of(interpreter(machine, chosen));
    }

    /** @param chosen empty for the default */
    final String interpreter(JobContext job, String chosen) {
        List<String> names = chosen.isEmpty() ? defaultInterpreters : List.of(chosen);
        return names.stream()
                .flatMap(name -> job.findProgram(name).stream())
                .findFirst()
                .map(FileNames::toText)
                .orElseThrow(() -> new JobException(
                        "There is no program '%s' on this executor".formatted(names.get(0)),
                        "install it, or set '%s' to the path of an interpreter".formatted(interpreterKey)));
    }
}
