package dev.sluice.standalone.installation;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.embedded.Folders;
import dev.sluice.embedded.StartupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Everything that an installation keeps. Only its owner may read any of it. */
public record DataFolder(Path root) {
    private static final String SETTINGS = "sluice.properties";

    /** What a person may have put there before the first start. */
    private static final List<String> PREPARED = List.of(SETTINGS, "config", "plugins");

    /** Creates the folder if need be. One that holds other things too, such as /tmp, keeps its permissions. */
    public static DataFolder at(Path location) {
        if (Files.exists(new DataFolder(location).restoreMark())) {
            throw new StartupException(
                    "A restore into %s has not finished. Wait for it, or empty the folder and restore again."
                            .formatted(location));
        }
        try (var content = Files.list(Files.createDirectories(location))) {
            boolean unused = content.allMatch(file -> PREPARED.stream().anyMatch(file::endsWith));
            var folder = new DataFolder(unused ? Folders.createPrivate(location) : location.toRealPath());
            Folders.createPrivate(folder.logs());
            hide(folder.root.resolve(SETTINGS));
            return folder;
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot use %s as the data folder (%s). Name a folder that you own, or a new one that you may create."
                            .formatted(location, e),
                    e);
        }
    }

    public static DataFolder installedAt(Path location) {
        var folder = new DataFolder(location);
        if (!Files.isDirectory(folder.postgres()) && !Files.isReadable(folder.secrets())) {
            throw new StartupException(
                    "%s holds no installation that you may read. Name the server's folder with --data."
                            .formatted(location));
        }
        return at(location);
    }

    /** It may hold passwords, and jobs may run as other OS users. */
    private static void hide(Path settings) throws IOException {
        if (Files.isWritable(settings)
                && Files.getOwner(settings).equals(Files.getOwner(settings.resolveSibling("logs")))) {
            Files.setPosixFilePermissions(settings, PosixFilePermissions.fromString("rw-------"));
        }
    }

    /** Keeps other processes out until the result is closed or this process ends, however that happens. */
    public FileChannel lock() throws IOException {
        return lock(0, Long.MAX_VALUE);
    }

    /** Keeps out whoever wants the same part or the whole folder, and nobody else. */
    public FileChannel lockPart(String name) throws IOException {
        return lock(Integer.toUnsignedLong(name.hashCode()), 1);
    }

    private FileChannel lock(long position, long size) throws IOException {
        Path file = root.resolve("lock");
        FileChannel channel = FileChannel.open(file, CREATE, WRITE);
        if (channel.tryLock(position, size, false) == null) {
            channel.close();
            throw new StartupException(
                    "The data folder %s is in use by another Sluice, process %s. Stop that one, or choose another folder."
                            .formatted(root, Files.readString(file).strip()));
        }
        channel.truncate(0).write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(US_ASCII)));
        return channel;
    }

    /** What the optional settings file holds, under the settings given for this start. */
    public Map<String, String> settingsWith(Map<String, String> given) {
        Map<String, String> settings = new PropertiesFile(root.resolve(SETTINGS)).read();
        settings.putAll(given);
        return settings;
    }

    /** What cannot be made again, besides the databases. */
    public List<Path> irreplaceable() {
        return Stream.concat(Stream.of(secrets()), PREPARED.stream().map(root::resolve))
                .toList();
    }

    /** It is there for as long as a restore has not finished. */
    public Path restoreMark() {
        return root.resolve("restore-unfinished");
    }

    Path secrets() {
        return root.resolve("secrets.properties");
    }

    Path eventsClient() {
        return root.resolve("events-client.properties");
    }

    public Path postgres() {
        return root.resolve("postgres");
    }

    public Path kafka() {
        return root.resolve("kafka");
    }

    /** Creates it if need be. */
    public Path dataOf(Instance instance) {
        try {
            return Folders.createPrivate(root.resolve(instance.name()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path logs() {
        return root.resolve("logs");
    }

    public Path log(String name) {
        return logs().resolve(name + ".log");
    }
}
