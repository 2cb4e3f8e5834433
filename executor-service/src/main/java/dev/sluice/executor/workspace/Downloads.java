package dev.sluice.executor.workspace;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.executor.fetch.ProjectCalls;
import dev.sluice.flow.project.Archive;
import dev.sluice.flow.project.Limits;
import dev.sluice.jobs.workspace.ProjectFiles;
import dev.sluice.platform.problem.ApiException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClientException;

/** Gets project versions from the project service, however long that is away. */
@Component
class Downloads implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Downloads.class);
    private static final int THREADS = 4;
    private static final long PAUSE_MILLIS = 500;
    private static final int TRIES_PER_WARNING = 120;

    /** The project service has applied its limits, and the digest shows that this is the archive that it accepted. */
    private static final Limits ANY_SIZE =
            new Limits(1L << 50, 1L << 50, 1 << 30, Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    private final ProjectCalls calls;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(THREADS, new CustomizableThreadFactory("download-"));

    Downloads(ProjectCalls calls) {
        this.calls = calls;
    }

    /** @param folder a new one to unpack it in */
    CompletableFuture<ProjectFiles> fetch(Workspace version, Path folder) {
        var files = new CompletableFuture<ProjectFiles>();
        threads.execute(() -> fetch(version, folder, files, 0));
        return files;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void fetch(Workspace version, Path folder, CompletableFuture<ProjectFiles> files, int tries) {
        Path zip = folder.resolveSibling(folder.getFileName() + ".zip");
        try {
            Files.createDirectories(zip.getParent());
            ProjectFiles unpacked;
            try {
                unpacked = download(version, zip, tries) ? unpack(zip, folder) : null;
            } finally {
                Files.deleteIfExists(zip);
            }
            if (unpacked != null) {
                files.complete(unpacked);
            } else {
                var unused = threads.schedule(
                        () -> fetch(version, folder, files, tries + 1), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (IOException | NoSuchAlgorithmException | RuntimeException e) {
            files.completeExceptionally(e);
        }
    }

    /** False if another try may work. */
    private boolean download(Workspace version, Path zip, int tries) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (var content = new DigestInputStream(Objects.requireNonNull(calls.archive(version)), digest)) {
            Files.copy(content, zip, REPLACE_EXISTING);
        } catch (ApiException | RestClientException | IOException e) {
            if (e instanceof ApiException refusal && isGone(refusal.code())) {
                throw new WorkspaceException(
                        describe(version) + " no longer exists", "start a new run, or resume with the newest version");
            }
            if (tries % TRIES_PER_WARNING == 0) {
                log.warn("{} could not be fetched, and its jobs wait for it: {}", describe(version), e.toString());
            }
            return false;
        }
        if (!HexFormat.of().formatHex(digest.digest()).equalsIgnoreCase(version.digest())) {
            throw new WorkspaceException(
                    describe(version) + " is not the archive that was uploaded: its SHA-256 differs",
                    "upload the project again");
        }
        return true;
    }

    private static ProjectFiles unpack(Path zip, Path folder) throws IOException {
        try (Archive archive = Archive.open(zip, ANY_SIZE)) {
            return ProjectFiles.unpack(archive, folder);
        }
    }

    private static boolean isGone(ErrorCode code) {
        return code == ErrorCode.VERSION_NOT_FOUND || code == ErrorCode.PROJECT_NOT_FOUND;
    }

    private static String describe(Workspace version) {
        return "Version " + version.version() + " of project " + version.project();
    }
}
