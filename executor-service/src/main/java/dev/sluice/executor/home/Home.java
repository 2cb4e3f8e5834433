package dev.sluice.executor.home;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.platform.launch.SettingException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The data folder, locked against a second executor. Whichever executor holds it has its id. */
@Component
public final class Home implements AutoCloseable {
    private final Path folder;
    private final FileChannel idFile;
    private final String id;

    Home(@Value("${sluice.executor.data}") String data) throws IOException {
        try {
            folder = Files.createDirectories(Path.of(data)).toRealPath();
            idFile = FileChannel.open(folder.resolve("id"), CREATE, READ, WRITE);
        } catch (IOException e) {
            throw new SettingException(
                    "The executor cannot write to its data folder %s: %s.".formatted(data, e),
                    "Set sluice.executor.data to a folder that this user may write to.");
        }
        if (!lock(idFile)) {
            idFile.close();
            throw new SettingException(
                    "Another executor is using the data folder %s.".formatted(folder),
                    "Stop it, or give this one a folder of its own in sluice.executor.data.");
        }
        id = readOrMakeId(idFile);
    }

    public String executorId() {
        return id;
    }

    /** A subfolder, which is made if need be. Jobs of other OS users cannot enter it. */
    public Path folder(String name) throws IOException {
        return Files.setPosixFilePermissions(
                Files.createDirectories(folder.resolve(name)), PosixFilePermissions.fromString("rwx------"));
    }

    @Override
    public void close() throws IOException {
        idFile.close();
    }

    private static boolean lock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisJvm) {
            return false;
        }
    }

    /** Through the locked channel, because closing any other one to the file would release the lock. */
    private static String readOrMakeId(FileChannel file) throws IOException {
        String id = new String(Channels.newInputStream(file).readAllBytes(), US_ASCII).strip();
        if (id.isEmpty()) {
            id = UUID.randomUUID().toString();
            file.write(ByteBuffer.wrap((id + "\n").getBytes(US_ASCII)));
            file.force(true);
        }
        return id;
    }
}
