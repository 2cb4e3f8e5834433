package dev.sluice.jobs.child;

import dev.sluice.jobs.workspace.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Copies out the libraries that this JVM runs on. */
final class Libraries {

    private Libraries() {}

    /** Copies the jar that has this class, which may lie inside a service's own jar, or its folder of classes. */
    static void copy(String className, Path target) throws IOException {
        URI source = URI.create(locationOf(className).replaceFirst("^jar:(.*)!/$", "$1"));
        // From a preparation that was cut short.
        Folders.delete(target);
        if (source.getPath().endsWith("/")) {
            PathUtils.copyDirectory(Path.of(source), target);
            return;
        }
        try (InputStream jar = source.toURL().openStream()) {
            Files.copy(jar, target);
        }
    }

    private static String locationOf(String className) throws IOException {
        try {
            return Class.forName(className, false, Libraries.class.getClassLoader())
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString();
        } catch (ClassNotFoundException e) {
            throw new IOException("The library with " + className + " is missing", e);
        }
    }
}
