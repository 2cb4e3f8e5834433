package dev.sluice.jobs.child;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.Child;
import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;

/**
 * The command that makes a call. The call, with its credentials, and the jars that it needs are written to the
 * attempt's own folder. So it does not matter how Sluice is packed, or whether the job's OS user may read its files.
 */
public final class ChildJvm {
    private static final List<String> QUICK_AND_SMALL = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms16m",
            "-Xmx256m",
            "-XX:ReservedCodeCacheSize=32m",
            "-XX:CompressedClassSpaceSize=64m");

    private ChildJvm() {}

    public static Launch launch(JobContext job, Call call) throws IOException {
        return launch(job, call, List.of());
    }

    /** @param ownJars more of the class path, which the child opens itself */
    public static Launch launch(JobContext job, Call call, List<String> ownJars) throws IOException {
        var libraries = new ArrayList<>(List.of(Child.class.getName(), JsonParser.class.getName()));
        libraries.addAll(call.libraries());
        var classPath = new ArrayList<String>();
        for (String library : libraries) {
            Path copy = job.scratchFile("library-" + classPath.size());
            Libraries.copy(library, copy);
            classPath.add(FileNames.toText(copy));
        }
        classPath.addAll(ownJars);

        Path file = job.scratchFile("call");
        try (var content = new ObjectOutputStream(Files.newOutputStream(file))) {
            content.writeObject(call);
        }
        var command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(QUICK_AND_SMALL);
        command.addAll(List.of("-cp", String.join(":", classPath), Child.class.getName(), FileNames.toText(file)));
        // In the C locale a JVM cannot name a file that is not ASCII.
        return new Launch(List.of(command), Map.of("LC_ALL", "C.UTF-8"));
    }
}
