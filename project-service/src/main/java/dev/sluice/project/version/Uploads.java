package dev.sluice.project.version;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.LoadedProject;
import dev.sluice.flow.project.Problem;
import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.project.content.Contents;
import dev.sluice.project.content.Spool;
import dev.sluice.project.delivery.Delivery;
import dev.sluice.project.registry.Project;
import dev.sluice.project.registry.TextLimit;
import dev.sluice.project.secret.EntryStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.IOUtils;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Takes in an archive. Nothing is stored until the whole of it has arrived and compiled. */
@Component
class Uploads {
    /** Compiling takes memory and storing takes a database connection, so other uploads wait on disk. */
    private final Semaphore turns = new Semaphore(3, true);

    private final ProjectLoader loader;
    private final Limits limits;
    private final Contents contents;
    private final Versions versions;
    private final EntryStore entries;
    private final Delivery delivery;
    private final TransactionTemplate transactions;

    Uploads(
            ProjectLoader loader,
            Limits limits,
            Contents contents,
            Versions versions,
            EntryStore entries,
            Delivery delivery,
            TransactionTemplate transactions) {
        this.loader = loader;
        this.limits = limits;
        this.contents = contents;
        this.versions = versions;
        this.entries = entries;
        this.delivery = delivery;
        this.transactions = transactions;
    }

    /** @param declaredLength negative if the sender did not say */
    VersionReport upload(Project project, String fileName, InputStream zip, long declaredLength) throws IOException {
        String name = plainName(fileName);
        checkLength(declaredLength);
        Version version;
        try (var spool = Spool.create()) {
            try (OutputStream out = Files.newOutputStream(spool.file())) {
                checkLength(IOUtils.copyLarge(zip, out, 0, limits.packedBytes() + 1, new byte[64 << 10]));
            }
            turns.acquireUninterruptibly();
            try {
                version = compileAndStore(project, name, spool.file());
            } finally {
                turns.release();
            }
        }
        delivery.confirm(project.id());
        return versions.report(version);
    }

    private Version compileAndStore(Project project, String fileName, Path zip) throws IOException {
        LoadedProject loaded = loader.load(zip, entries.namesIn(project.id()));
        ProjectPlan plan = loaded.plan();
        if (plan == null) {
            throw refusal(loaded);
        }
        versions.checkMaySchedule(project, plan);
        // The archive goes in before the project is locked, so that a large one holds up no other change.
        return transactions.execute(transaction ->
                versions.addUpload(project.id(), fileName, contents.store(zip, plan, loaded.warnings())));
    }

    private static ApiException refusal(LoadedProject loaded) {
        List<Problem> errors = loaded.errors();
        String count = errors.size() == 1 ? "an error" : errors.size() + " errors. The first";
        return new ApiException(
                ErrorCode.INVALID_PROJECT,
                "Nothing was stored, because the project has %s: %s"
                        .formatted(count, errors.get(0).message()),
                Map.of("problems", loaded.problems()));
    }

    private void checkLength(long length) {
        if (length > limits.packedBytes()) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "The zip is larger than the limit of " + Limits.size(limits.packedBytes())
                            + " (sluice.limits.archive-size). Keep large data outside the project.");
        }
    }

    /** Some clients send the whole path. Downloads are offered under this name, so it must be a name and no more. */
    private static String plainName(String fileName) {
        String name = fileName.substring(Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\')) + 1);
        if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "'fileName' must be a name such as sales.zip, without control characters.");
        }
        return TextLimit.FILE_NAME.check(name);
    }
}
