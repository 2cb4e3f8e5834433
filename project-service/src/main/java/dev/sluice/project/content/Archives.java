package dev.sluice.project.content;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.project.Archive;
import dev.sluice.flow.project.ArchiveException;
import dev.sluice.flow.project.Limits;
import dev.sluice.platform.problem.ApiException;
import java.io.IOException;
import org.apache.commons.io.function.IOFunction;
import org.springframework.stereotype.Component;

/** Opens stored archives. */
@Component
public class Archives {
    private final Contents contents;
    private final Limits limits;

    Archives(Contents contents, Limits limits) {
        this.contents = contents;
        this.limits = limits;
    }

    public <T> T read(Content content, IOFunction<Archive, T> reader) throws IOException {
        var stored = new StoredArchive(contents, content);
        try (Archive archive = Archive.open(stored, limits)) {
            return reader.apply(archive);
        } catch (ArchiveException e) {
            stored.rethrowFailure();
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "A version is past a limit that was lowered after its upload: " + e.getMessage());
        }
    }
}
