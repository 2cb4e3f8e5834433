package dev.sluice.systemtests.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** The archive in a read-only folder outside the checkout, with a link to its script and a Java that has no compiler. */
final class Unpacked {
    static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

    private static final String NOBODY = "65534";
    private static final String JRE_MODULES =
            "java.se,jdk.charsets,jdk.crypto.ec,jdk.management,jdk.net,jdk.security.auth,jdk.unsupported";
    private static final Path PLACE = unpack();

    static final Path ROOT = PLACE.resolve("my programs");

    private Unpacked() {}

    /** The command line that runs it as an ordinary user. */
    static List<String> sluice(String... arguments) {
        var command = new ArrayList<String>();
        if (AS_ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(PLACE.resolve("link").toString());
        command.addAll(List.of(arguments));
        return command;
    }

    static Map<String, String> environment(Path home, Map<String, String> more) {
        var variables = new HashMap<>(more);
        variables.put("JAVA_HOME", PLACE.resolve("jre").toString());
        variables.put("HOME", home.toString());
        variables.put("XDG_CACHE_HOME", "");
        return variables;
    }

    static void giveToTheUser(Path folder) {
        if (AS_ROOT) {
            Program.run("chown", "-R", NOBODY + ":" + NOBODY, folder.toString()).succeeds();
        }
    }

    static String userId() {
        return AS_ROOT ? NOBODY : Program.run("id", "-u").output().strip();
    }

    static void runJdkTool(String name, Object... arguments) {
        String[] words = List.of(arguments).stream().map(String::valueOf).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .as(name)
                .isZero();
    }

    private static Path unpack() {
        try {
            Path place = Files.createTempDirectory("sluice-archive");
            Files.setPosixFilePermissions(place, PosixFilePermissions.fromString("rwxr-xr-x"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(place)));
            Path root = Files.createDirectory(place.resolve("my programs"));
            Program.run("tar", "-xzf", archive().toString(), "-C", root.toString(), "--strip-components=1")
                    .succeeds();
            Files.createSymbolicLink(place.resolve("link"), Path.of("my programs/bin/sluice"));
            runJdkTool("jlink", "--add-modules", JRE_MODULES, "--output", place.resolve("jre"));
            Program.run("chmod", "-R", "a+rX,a-w", place.toString()).succeeds();
            return place;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path archive() throws IOException {
        try (var files = Files.list(Program.CHECKOUT.resolve("dist/target"))) {
            return files.filter(file -> file.toString().endsWith(".tar.gz"))
                    .max(Comparator.comparing(file -> file.toFile().lastModified()))
                    .orElseThrow(
                            () -> new IOException("The archive has not been built. Run these tests with ./verify."));
        }
    }

    /** As the JVM ends, {@link Program} can no longer be used. */
    private static void remove(Path place) {
        try {
            new ProcessBuilder("sh", "-c", "chmod -R u+w \"$0\" && rm -rf \"$0\"", place.toString())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
