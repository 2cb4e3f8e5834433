package dev.sluice.jobs.account;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sluice.flow.project.FileNames;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A folder belongs to its first user. Further users get in through a group that exists for that folder alone. */
final class AsRoot implements Switching {

    static final String PROGRAM = "setpriv";

    /** The start of a range of ids that systems do not give out. */
    private static final int FIRST_SPARE_GROUP = 0x7000_0000;

    private static final int SPARE_GROUPS = 0x0F00_0000;
    private static final int GROUP_MAY_ALL = 0b000_111_000;

    @Override
    public Account accountOf(OsUser user) {
        return account(user, user.groups());
    }

    /** The folder itself goes last, so the user cannot change what is being walked. */
    @Override
    public void handOver(Path folder, OsUser user) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                boolean isFolder = Files.isDirectory(path, NOFOLLOW_LINKS);
                if (isFolder && joinGroup(path, groupOf(folder))) {
                    Files.setAttribute(path, "unix:mode", GROUP_MAY_ALL | (int) Files.getAttribute(path, "unix:mode"));
                }
                // A file with several names is the project cache's too.
                if (isFolder
                        || Files.getAttribute(path, "unix:nlink", NOFOLLOW_LINKS)
                                .equals(1)) {
                    Files.setAttribute(path, "unix:uid", user.uid(), NOFOLLOW_LINKS);
                }
            }
        }
    }

    @Override
    public Account letIn(Path folder, OsUser user) throws IOException {
        if (!joinGroup(folder, groupOf(folder))) {
            throw new IOException("this container has too few group ids for two OS users to share a directory");
        }
        var groups = new ArrayList<>(user.groups());
        groups.add(Integer.toString(groupOf(folder)));
        return account(user, groups);
    }

    /** Unlike a walk by path names, {@code rm} is not led astray by a folder that turns into a link under it. */
    @Override
    public void delete(Path folder, List<Account> users) throws IOException {
        Tool.run(Tool.LONG, List.of("rm", "-rf", "--", FileNames.toText(folder)));
    }

    /** False in a container that has only the usual ids. */
    private static boolean joinGroup(Path folder, int group) throws IOException {
        try {
            Files.setAttribute(folder, "unix:gid", group, NOFOLLOW_LINKS);
            return true;
        } catch (FileSystemException e) {
            return false;
        }
    }

    private static int groupOf(Path folder) {
        return FIRST_SPARE_GROUP + Math.floorMod(folder.toString().hashCode(), SPARE_GROUPS);
    }

    private static Account account(OsUser user, List<String> groups) {
        return new Account(
                user.name(),
                user.home(),
                List.of(
                        PROGRAM,
                        "--reuid=" + Integer.toUnsignedString(user.uid()),
                        "--regid=" + Integer.toUnsignedString(user.gid()),
                        "--groups=" + String.join(",", groups),
                        "--inh-caps=-all",
                        "--"));
    }
}
