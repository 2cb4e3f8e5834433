package dev.sluice.jobs.account;

import java.io.IOException;
import java.nio.file.Path;

/** An attempt that is being prepared to run as another OS user. */
public final class Guest {

    private final OsUser user;
    private final Account account;
    private final SharedFolder own;
    private final Path runDirectory;

    Guest(OsUser user, Account account, SharedFolder own, Path runDirectory) {
        this.user = user;
        this.account = account;
        this.own = own;
        this.runDirectory = runDirectory;
    }

    public Account account() {
        return account;
    }

    /** For the files that the attempt reads and writes. Only the executor can enter it until it is handed over. */
    public Path folder() {
        return own.path();
    }

    public Path runDirectory() {
        return runDirectory;
    }

    public void handOver() throws IOException {
        own.handOver(user, account);
    }
}
