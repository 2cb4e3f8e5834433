package dev.sluice.executor.home;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.nimbusds.jose.JOSEException;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.platform.security.ExecutorKey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.text.ParseException;
import java.util.Set;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The data folder, locked against a second executor. Whichever executor holds it has its key, and with that its id. */
@Component
public final class Home implements AutoCloseable {

    private static final String KEY = "key";

    private final Path folder;
    private final FileChannel keyFile;
    private final ExecutorKey key;

    Home(@Value("${sluice.executor.data}") String data) throws IOException {
        try {
            folder = Files.createDirectories(Path.of(data)).toRealPath();
            keyFile = FileChannel.open(
                    folder.resolve(KEY),
                    Set.of(CREATE, READ, WRITE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (IOException e) {
            throw new SettingException(
                    "The executor cannot write to its data folder %s: %s.".formatted(data, e),
                    "Set sluice.executor.data to a folder that this user may write to.");
        }
        if (!lock(keyFile)) {
            keyFile.close();
            throw new SettingException(
                    "Another executor is using the data folder %s.".formatted(folder),
                    "Stop it, or give this one a folder of its own in sluice.executor.data.");
        }
        try {
            key = readOrMakeKey(keyFile);
        } catch (ParseException | JOSEException e) {
            keyFile.close();
            throw new SettingException(
                    "The executor's key %s is damaged.".formatted(folder.resolve(KEY)),
                    "Restore the file, or delete it to start as a new executor.");
        }
    }

    public String executorId() {
        return key.executorId();
    }

    public ExecutorKey key() {
        return key;
    }

    /** A subfolder, which is made if need be. Jobs of other OS users cannot enter it. */
    public Path folder(String name) throws IOException {
        return Files.setPosixFilePermissions(
                Files.createDirectories(folder.resolve(name)), PosixFilePermissions.fromString("rwx------"));
    }

    @Override
    public void close() throws IOException {
        keyFile.close();
    }

    private static boolean lock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisJvm) {
            return false;
        }
    }

    /** Through the locked channel, because closing any other one to the file would release the lock. */
    private static ExecutorKey readOrMakeKey(FileChannel file) throws IOException, ParseException, JOSEException {
        String text = new String(Channels.newInputStream(file).readAllBytes(), US_ASCII).strip();
        if (!text.isEmpty()) {
            return ExecutorKey.parse(text);
        }
        ExecutorKey key = ExecutorKey.generate();
        file.write(ByteBuffer.wrap((key.text() + "\n").getBytes(US_ASCII)));
        file.force(true);
        return key;
    }
}
