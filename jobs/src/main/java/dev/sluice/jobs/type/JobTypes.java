package dev.sluice.jobs.type;

import dev.sluice.flow.secret.ConnectionTasks;
import dev.sluice.flow.wait.Awaited;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** The job types that this machine can run. */
public final class JobTypes {
    private final NavigableMap<String, JobType> byName = new TreeMap<>();

    private JobTypes() {}

    public static JobTypes builtIn() {
        var types = new JobTypes();
        ServiceLoader.load(JobType.class, JobType.class.getClassLoader()).forEach(types::add);
        ServiceLoader.load(WaitKind.class, JobType.class.getClassLoader())
                .forEach(kind -> types.add(new CheckJob(kind)));
        ServiceLoader.load(ConnectionKind.class, JobType.class.getClassLoader())
                .forEach(kind -> types.add(new ConnectionTestJob(kind)));
        return types;
    }

    /**
     * The built-in types, and those of each jar in a folder that need not exist. Every jar has its own class loader, and
     * may replace a built-in type by taking its name.
     */
    public static JobTypes withPlugins(Path folder) throws IOException {
        JobTypes types = builtIn();
        if (Files.isDirectory(folder)) {
            var jars = new TreeSet<Path>();
            try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, "*.[jJ][aA][rR]")) {
                listing.forEach(jars::add);
            }
            for (Path jar : jars) {
                types.addPlugin(jar);
            }
        }
        return types;
    }

    public SortedSet<String> names() {
        return Collections.unmodifiableSortedSet(byName.navigableKeySet());
    }

    /** @throws JobException if there is no such type */
    public JobType named(String name) {
        JobType type = byName.get(name);
        if (type == null) {
            Awaited.Check.kindOf(name).ifPresent(kind -> {
                throw new JobException(
                        "There is no kind of wait '%s'".formatted(kind),
                        "put a jar that adds it in the executor's plugins folder");
            });
            ConnectionTasks.kindTestedBy(name).ifPresent(kind -> {
                throw new JobException(
                        "There is no test for a connection of kind '%s'".formatted(kind),
                        "check the kind's spelling, or put a jar that adds it in the executor's plugins folder");
            });
            throw new JobException(
                    "There is no job type '%s'".formatted(name),
                    "use one of %s, or put a jar that adds it in the executor's plugins folder"
                            .formatted(Awaited.Check.nodeTypesAmong(names())));
        }
        return type;
    }

    private void addPlugin(Path jar) throws IOException {
        var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, JobType.class.getClassLoader());
        try {
            // A class loader takes a damaged jar for an empty one.
            new JarFile(jar.toFile()).close();
            providedBy(loader, JobType.class).forEach(this::add);
            providedBy(loader, WaitKind.class).map(CheckJob::new).forEach(this::add);
            providedBy(loader, ConnectionKind.class).map(ConnectionTestJob::new).forEach(this::add);
        } catch (ServiceConfigurationError | LinkageError | ZipException e) {
            throw new IOException(
                    "The plug-in %s cannot be loaded: %s. Fix: rebuild or remove it.".formatted(jar, e), e);
        }
    }

    private static <T> Stream<T> providedBy(ClassLoader plugin, Class<T> service) {
        return ServiceLoader.load(service, plugin).stream()
                .filter(provider -> plugin.equals(provider.type().getClassLoader()))
                .map(ServiceLoader.Provider::get);
    }

    private void add(JobType type) {
        byName.put(type.name(), type);
    }
}
