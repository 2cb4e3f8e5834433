package dev.sluice.standalone.installation;

import dev.sluice.embedded.StartupException;
import java.nio.file.Path;

/** The checkout or unpacked archive that this JVM was started from. */
public final class ProgramFolder {
    private static final String PROPERTY = "sluice.home";

    private ProgramFolder() {}

    public static Path resolve(String path) {
        String root = System.getProperty(PROPERTY);
        if (root == null) {
            throw new StartupException(
                    "%s is in Sluice's own folder. Start Sluice with the script there.".formatted(path));
        }
        return Path.of(root, path);
    }
}
