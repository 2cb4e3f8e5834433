package dev.sluice.jobs.type;

import dev.sluice.flow.project.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's files as the job's OS user sees them. The executor may be root, so a type looks through this alone. */
public interface JobFiles {

    /** For a job that runs as the executor's own user. */
    JobFiles OWN = new JobFiles() {
        @Override
        public List<String> filesIn(Path folder) throws IOException {
            if (!Files.isDirectory(folder)) {
                return List.of();
            }
            try (Stream<Path> files = Files.list(folder)) {
                return files.filter(Files::isRegularFile)
                        .map(FileNames::toText)
                        .sorted()
                        .toList();
            }
        }

        @Override
        public Optional<Path> firstProgram(Stream<Path> candidates) {
            return candidates
                    .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                    .findFirst();
        }

        @Override
        public byte[] read(Path file, int limit) throws IOException {
            try (InputStream content = Files.newInputStream(file)) {
                return content.readNBytes(limit);
            }
        }
    };

    /** The absolute paths of a folder's files, sorted; none if there is no such folder. */
    List<String> filesIn(Path folder) throws IOException;

    /** The first that is a file which may be run. */
    Optional<Path> firstProgram(Stream<Path> candidates);

    /** The start of a file, up to the limit. */
    byte[] read(Path file, int limit) throws IOException;
}
