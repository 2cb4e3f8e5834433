package dev.sluice.jobs.account;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** How this process comes to act as another user, and lets that user into a folder. */
sealed interface Switching permits AsRoot, ThroughSudo {

    int OWN_UID = (int) new UnixSystem().getUid();

    static Switching here() {
        return OWN_UID == 0 && isInstalled(AsRoot.PROGRAM) ? new AsRoot() : new ThroughSudo();
    }

    static boolean isInstalled(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(":", -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    Account accountOf(OsUser user);

    /** Gives the user a folder that nobody else has had yet, with all that is in it. */
    void handOver(Path folder, OsUser user) throws IOException;

    /** Lets a further user into a folder, and says how it has to act there. */
    Account letIn(Path folder, OsUser user) throws IOException;

    /** Removes a folder in which these users have worked, and perhaps still do. */
    void delete(Path folder, List<Account> users) throws IOException;
}
