package dev.sluice.project.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.project.Comparison.FileChange;
import dev.sluice.contracts.project.Comparison.Kind;
import dev.sluice.flow.project.Archive;
import dev.sluice.project.content.Archives;
import dev.sluice.project.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Which files differ between two archives. */
@Component
class FileChanges {
    /** How much is read into memory to be shown as a diff: for one file in both its versions, and for all files. */
    private static final long TEXT_PER_FILE = 2 << 20;

    private static final long TEXT_IN_ALL = 16 << 20;

    private final Archives archives;

    FileChanges(Archives archives) {
        this.archives = archives;
    }

    List<FileChange> between(Content from, Content to) throws IOException {
        if (from.digest().equals(to.digest())) {
            return List.of();
        }
        return archives.read(from, before -> archives.read(to, after -> between(before, after)));
    }

    private static List<FileChange> between(Archive before, Archive after) throws IOException {
        Map<String, Kind> differences = Differences.between(
                before.files(), after.files(), path -> Uncheck.get(() -> !sameBytes(before, after, path)));
        var changes = new ArrayList<FileChange>();
        long budget = TEXT_IN_ALL;
        for (String path : differences.keySet()) {
            long size = size(before, path) + size(after, path);
            String diff = null;
            if (size <= Math.min(TEXT_PER_FILE, budget)) {
                budget -= size;
                diff = UnifiedDiff.of(path, text(before, path), text(after, path));
            }
            changes.add(new FileChange(path, differences.get(path), diff));
        }
        return changes;
    }

    private static boolean sameBytes(Archive before, Archive after, String path) throws IOException {
        if (before.size(path) != after.size(path)) {
            return false;
        }
        try (InputStream older = before.read(path);
                InputStream newer = after.read(path)) {
            return IOUtils.contentEquals(older, newer);
        }
    }

    private static long size(Archive archive, String path) throws IOException {
        return archive.files().contains(path) ? archive.size(path) : 0;
    }

    private static @Nullable String text(Archive archive, String path) throws IOException {
        if (!archive.files().contains(path)) {
            return null;
        }
        try (InputStream in = archive.read(path)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
