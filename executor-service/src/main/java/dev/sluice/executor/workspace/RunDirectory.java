package dev.sluice.executor.workspace;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.sluice.contracts.execution.Workspace;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run's working directory. An empty file beside it, its tag, says in its name what the directory holds. The tag is
 * made after the directory is filled and changed by renaming, so no crash leaves a half-filled one looking whole.
 *
 * @param kept whether its run has ended, and it only waits for a resume
 */
record RunDirectory(Path parent, long run, UUID uuid, String digest, boolean kept) {
    private static final Pattern TAG = Pattern.compile("(\\d{1,18})\\.([0-9a-f-]{36})\\.(\\w+)\\.(open|kept)");

    static RunDirectory open(Path parent, Workspace workspace) {
        return new RunDirectory(parent, workspace.run(), workspace.uuid(), workspace.digest(), false);
    }

    static Optional<RunDirectory> ofTag(Path file) {
        Matcher name = TAG.matcher(file.getFileName().toString());
        if (!name.matches()) {
            return Optional.empty();
        }
        return Optional.of(new RunDirectory(
                file.resolveSibling(".").normalize(),
                Long.parseLong(name.group(1)),
                UUID.fromString(name.group(2)),
                name.group(3),
                name.group(4).equals("kept")));
    }

    Path path() {
        return parent.resolve(Long.toString(run));
    }

    Path tag() {
        return parent.resolve(run + "." + uuid + "." + digest + (kept ? ".kept" : ".open"));
    }

    RunDirectory withKept(boolean keep) {
        return new RunDirectory(parent, run, uuid, digest, keep);
    }

    /** @param blank an empty file to link to, which costs a tenth of a new one where many have just been deleted */
    void createTag(Path blank) throws IOException {
        try {
            Files.createLink(tag(), blank);
        } catch (FileSystemException noLink) {
            Files.createFile(tag());
        }
    }

    RunDirectory become(RunDirectory next) throws IOException {
        // From now on the tag's time counts, which a link would share with other tags.
        Files.move(Files.createTempFile(parent, null, null), tag(), ATOMIC_MOVE);
        Files.move(tag(), next.tag());
        return next;
    }

    /** When a kept one was released. */
    Instant keptAt() {
        return Instant.ofEpochMilli(tag().toFile().lastModified());
    }
}
