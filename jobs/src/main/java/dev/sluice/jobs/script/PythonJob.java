package dev.sluice.jobs.script;

import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Lists;
import dev.sluice.flow.properties.Reference;
import dev.sluice.flow.properties.Settings;
import dev.sluice.flow.template.PythonCode;
import dev.sluice.flow.template.Spot;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the file {@code script}, as Azkaban does, or inline {@code code}. Many systems have only {@code python3}. */
public final class PythonJob extends InterpreterJob {
    private static final String CODE = "code";

    public PythonJob() {
        super("python", "python", "python3");
    }

    @Override
    public String name() {
        return "python";
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        return isInline(job.properties()) ? inline(job) : super.prepare(job);
    }

    @Override
    public boolean keepsDataApart(JobProperties properties) {
        return isInline(properties);
    }

    /** In Azkaban, a {@code code} beside {@code script} is one more argument for the script. */
    private static boolean isInline(JobProperties properties) {
        return properties.settings().outranks(CODE, "script");
    }

    /** The values are in a module beside the code, which takes each from there. */
    private Launch inline(JobContext job) throws IOException {
        Settings settings = job.properties().settings();
        String written = settings.requireWritten(CODE);
        var values = new ArrayList<String>();
        String code = Spot.fill(written, PythonCode.spotsIn(written, reference -> true), spot -> {
            Reference reference = spot.reference();
            if (spot.place() == Spot.Place.VALUE) {
                values.add(settings.substitute(CODE, reference.text()));
                return "__import__('sluice_values').at[%d]".formatted(values.size() - 1);
            } else if (settings.knows(reference)) {
                throw PythonCode.notExpanded(reference);
            }
            return reference.text();
        });
        // A JSON list of strings is Python too.
        Files.writeString(job.scratchFile("sluice_values.py"), "at = " + Lists.toJson(values) + "\n");
        Path file = Files.writeString(job.scratchFile("sluice_code.py"), code);

        String modules = job.environment().getOrDefault("PYTHONPATH", "");
        String project = FileNames.toText(job.workingDirectory());
        return new Launch(
                List.of(List.of(interpreter(job, settings.get("python", "")), FileNames.toText(file))),
                Map.of("PYTHONUNBUFFERED", "1", "PYTHONPATH", modules.isEmpty() ? project : project + ":" + modules));
    }
}
