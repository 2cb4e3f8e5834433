package dev.sluice.standalone.cluster;

import dev.sluice.embedded.Loopback;
import dev.sluice.embedded.StartupException;
import dev.sluice.standalone.installation.Backends;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.Instance;
import dev.sluice.standalone.installation.LogFile;
import dev.sluice.standalone.installation.Polling;
import dev.sluice.standalone.installation.PropertiesFile;
import dev.sluice.standalone.installation.PublicAddress;
import dev.sluice.standalone.installation.Readiness;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.installation.Wiring;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** One command's hold on a cluster's folder. The processes outlive it. */
public final class LocalCluster implements AutoCloseable {
    private static final List<String> BACKENDS = List.of(Backends.KAFKA, Backends.POSTGRES);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);

    private final DataFolder folder;
    private final FileChannel lock;
    private final Path settingsFolder;
    private final PrintWriter out;

    private LocalCluster(DataFolder folder, FileChannel lock, PrintWriter out) throws IOException {
        this.folder = folder;
        this.lock = lock;
        this.settingsFolder = Files.createDirectories(folder.root().resolve("members"));
        this.out = out;
        LogFile.use(folder.log("cluster"));
    }

    public static LocalCluster create(Path location, PrintWriter out) throws IOException {
        var folder = DataFolder.at(location);
        return new LocalCluster(folder, folder.lock(), out);
    }

    public static LocalCluster existing(Path location, PrintWriter out) throws IOException {
        DataFolder folder = folderOf(location);
        return new LocalCluster(folder, folder.lock(), out);
    }

    /** Holds one member only. A service that waits for its database must not keep that from being started. */
    public static LocalCluster forMember(Path location, String name, PrintWriter out) throws IOException {
        DataFolder folder = folderOf(location);
        return new LocalCluster(folder, folder.lockPart(name), out);
    }

    private static DataFolder folderOf(Path location) throws IOException {
        if (!Files.isDirectory(location.resolve("members"))) {
            throw new StartupException(
                    "There is no cluster in %s. Name the folder that you gave to 'up'.".formatted(location));
        }
        return DataFolder.at(location);
    }

    /** Returns once runs can be taken. If that fails, nothing is left running. */
    public void up(int port, Map<Role, Integer> counts, boolean rotateKey, Map<String, String> settings)
            throws IOException {
        if (members(names()).anyMatch(Member::isRunning)) {
            throw new StartupException(
                    "The cluster in %s is up already. Use 'down' first, or 'start' for a single process."
                            .formatted(folder.root()));
        }
        var address = PublicAddress.available(Loopback.HOST, port);
        int executors = counts.getOrDefault(Role.EXECUTOR, 1);
        List<Instance> instances = Stream.of(Role.values())
                .flatMap(role -> role.instances(counts.getOrDefault(role, 1)))
                .toList();
        var wiring = new Wiring(folder, address, instances, settings);
        wiring.whereabouts().settle();
        if (rotateKey) {
            wiring.encryptionKeys().addNew();
        }
        PathUtils.cleanDirectory(settingsFolder);
        writeSettings(instances, wiring);

        out.println("Starting " + String.join(", ", names()) + "...");
        startAll(wiring.readiness(), executors);
        wiring.encryptionKeys().forgetOld();
        writeSettings(instances, wiring);
        wiring.adminPassword().announce(login -> out.printf("""
                The cluster is ready at %s
                  Log in       %s
                  Process ids  %3$s/pids
                  Logs         %3$s/logs
                """, wiring.publicUrl(), login, folder.root()));
    }

    private void writeSettings(List<Instance> instances, Wiring wiring) {
        instances.forEach(instance -> settingsOf(instance.name()).write(wiring.settingsOf(instance)));
    }

    private void startAll(Readiness readiness, int executors) throws IOException {
        var launches = new ArrayList<Launch>();
        try {
            for (String name : names()) {
                launches.add(launch(name));
            }
            Launch.awaitAll(launches);
            if (!Polling.until(Launch.PATIENCE, () -> readiness.activeExecutors() >= executors)) {
                throw new StartupException("The scheduler has not heard from every executor. See the logs in %s/logs."
                        .formatted(folder.root()));
            }
        } catch (RuntimeException e) {
            launches.forEach(launch -> launch.member().process(launch.pid()).ifPresent(ProcessHandle::destroyForcibly));
            throw e;
        }
    }

    /** Starts one member again as {@code up} set it up, and returns when it is ready. */
    public void start(String name) throws IOException {
        if (!names().contains(name)) {
            throw new StartupException(
                    "This cluster has no '%s'. It has %s.".formatted(name, String.join(", ", names())));
        }
        var member = new Member(folder, name);
        // One that was killed just now may take a moment to go.
        if (!Polling.until(Duration.ofSeconds(2), () -> !member.isRunning())) {
            out.println(name + " is running already.");
            return;
        }
        Launch.awaitAll(List.of(launch(name)));
        out.println(name + " is ready.");
    }

    /** Stops the services, then what they stand on. The data stays, and running jobs go on. */
    public void down() throws IOException {
        stop(members(services()).toList());
        stop(members(BACKENDS).toList());
        out.println("The cluster is down. Its data stays in " + folder.root());
    }

    private static void stop(List<Member> members) throws IOException {
        members.forEach(member -> member.process().ifPresent(ProcessHandle::destroy));
        if (!awaitEnd(members)) {
            members.forEach(member -> member.process().ifPresent(ProcessHandle::destroyForcibly));
            awaitEnd(members);
        }
        for (Member member : members) {
            Files.deleteIfExists(member.pidFile());
        }
    }

    private static boolean awaitEnd(List<Member> members) {
        return Polling.until(STOP_PATIENCE, () -> members.stream().noneMatch(Member::isRunning));
    }

    private Launch launch(String name) {
        var member = new Member(folder, name);
        if (BACKENDS.contains(name)) {
            return Launch.backend(member);
        }
        return Launch.service(member, Instance.roleOf(name).application(), settingsOf(name));
    }

    private PropertiesFile settingsOf(String service) {
        return new PropertiesFile(settingsFolder.resolve(service + ".properties"));
    }

    private List<String> names() throws IOException {
        return Stream.concat(BACKENDS.stream().filter(Backends.of(folder)::isEmbedded), services().stream())
                .toList();
    }

    private List<String> services() throws IOException {
        try (var files = Files.list(settingsFolder)) {
            return files.filter(file -> file.toString().endsWith(".properties"))
                    .map(PathUtils::getBaseName)
                    .sorted()
                    .toList();
        }
    }

    private Stream<Member> members(List<String> names) {
        return names.stream().map(name -> new Member(folder, name));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
