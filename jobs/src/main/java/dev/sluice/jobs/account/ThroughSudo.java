package dev.sluice.jobs.account;

import dev.sluice.flow.project.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Only root can give a file away, so a folder stays the executor's, and access control lists let users in. */
final class ThroughSudo implements Switching {

    static final String PROGRAM = "sudo";
    static final String GRANTER = "setfacl";

    /**
     * A file with several names is the project cache's too. Folders pass the rights on to what is made in them. What is
     * left to "others" below the top is for the users who are let in later.
     */
    private static final String GRANT = """
            find "$1" -type f -links 1 -exec setfacl -m "u:$2:rwX" {} + &&
            find "$1" -mindepth 1 -type d -exec chmod o+rwx {} + &&
            find "$1" -depth -type d -exec setfacl -m "u:$2:rwx,d:u:$2:rwx,d:u:$3:rwx,d:o:rx" {} +
            """;

    @Override
    public Account accountOf(OsUser user) {
        return new Account(user.name(), user.home(), List.of(PROGRAM, "-n", "-u", user.name(), "--"));
    }

    @Override
    public void handOver(Path folder, OsUser user) throws IOException {
        Tool.run(
                Tool.LONG,
                List.of("bash", "-p", "-c", GRANT, "bash", FileNames.toText(folder), user.name(), "" + OWN_UID));
    }

    /** Only the top is touched, since what is below it is no longer safe to walk. */
    @Override
    public Account letIn(Path folder, OsUser user) throws IOException {
        String entries = "u:%1$s:rwx,d:u:%1$s:rwx".formatted(user.name());
        Tool.run(Tool.BRIEF, List.of(GRANTER, "-m", entries, FileNames.toText(folder)));
        return accountOf(user);
    }

    @Override
    public void delete(Path folder, List<Account> users) throws IOException {
        String path = FileNames.toText(folder);
        for (Account user : users) {
            user.shell(Tool.LONG, "chmod -R u+rwX \"$1\"; rm -rf \"$1\"; true", path);
        }
        Tool.run(Tool.LONG, List.of("rm", "-rf", "--", path));
    }
}
