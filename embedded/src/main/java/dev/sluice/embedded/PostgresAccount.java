package dev.sluice.embedded;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whom PostgreSQL runs as. That is the current user, except that PostgreSQL refuses to be root.
 *
 * @param prefix what goes before a command to run it that way
 * @param uid who has to own the data
 */
record PostgresAccount(List<String> prefix, int uid) {
    private static final int ROOT = 0;
    private static final int NOBODY = 65_534;

    /** Reserved, and no account's. A job that runs as {@code nobody} must not be able to signal the server. */
    private static final int NAMELESS = 65_533;

    private static final PostgresAccount OTHER_USER = otherUser(NAMELESS);

    /** Still root to the file system, but under another name. */
    private static final PostgresAccount USER_NAMESPACE = new PostgresAccount(List.of("unshare", "--user"), ROOT);

    static PostgresAccount ableToRun(Path postgres) {
        int uid = (int) new UnixSystem().getUid();
        if (uid != ROOT) {
            return new PostgresAccount(List.of(), uid);
        }
        return Stream.of(OTHER_USER, USER_NAMESPACE)
                .filter(account -> account.canRun(postgres))
                .findFirst()
                .orElseThrow(() -> new StartupException(
                        "PostgreSQL does not run as root, and neither setpriv nor unshare can run %s as another user"
                                        .formatted(postgres)
                                + " here. Start Sluice as an ordinary user."));
    }

    /** It keeps the one capability that it takes to reach a folder below a private /root. */
    private static PostgresAccount otherUser(int uid) {
        return new PostgresAccount(
                List.of(
                        "setpriv",
                        "--reuid=" + uid,
                        "--regid=" + uid,
                        "--clear-groups",
                        "--securebits=+no_setuid_fixup",
                        "--inh-caps=+dac_override",
                        "--ambient-caps=+dac_override"),
                uid);
    }

    /** For initdb, which insists on a user that has a name. */
    PostgresAccount named() {
        return equals(OTHER_USER) ? otherUser(NOBODY) : this;
    }

    List<String> command(Path program, List<String> arguments) {
        var command = new ArrayList<>(prefix);
        command.add(program.toString());
        command.addAll(arguments);
        return command;
    }

    /** The folder itself changes hands last, so an interrupted change is made again. */
    void takeOver(Path folder) throws IOException {
        if (Files.getAttribute(folder, "unix:uid").equals(uid)) {
            return;
        }
        try (var paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.setAttribute(path, "unix:uid", uid, LinkOption.NOFOLLOW_LINKS);
            }
        }
    }

    private boolean canRun(Path postgres) {
        try {
            Process probe = new ProcessBuilder(command(postgres, List.of("--version")))
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            return probe.onExit().join().exitValue() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
