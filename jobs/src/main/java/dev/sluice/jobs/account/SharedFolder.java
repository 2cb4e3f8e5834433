package dev.sluice.jobs.account;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.workspace.ProjectFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A folder that has left the private data folder, so that other OS users can be let into it. A link stands in its old
 * place, and a file beside it lists those users. The area around it is the executor's, so they cannot swap either.
 */
public record SharedFolder(Path area, String name) {

    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    /** Empty if that is an ordinary folder, or nothing. */
    public static Optional<SharedFolder> behind(Path link) throws IOException {
        if (!Files.isSymbolicLink(link)) {
            return Optional.empty();
        }
        Path target = Files.readSymbolicLink(link);
        // After a clean-up of temporary files, anybody could have made an area of this name.
        return Optional.ofNullable(target.getParent())
                .filter(SharedFolder::isOwn)
                .map(area -> new SharedFolder(area, area.relativize(target).toString()))
                .filter(folder -> Files.exists(folder.list()));
    }

    /** Leaves the link. */
    public static void deleteBehind(Path link) throws IOException {
        Optional<SharedFolder> folder = behind(link);
        if (folder.isPresent()) {
            folder.get().delete();
        }
    }

    /** Moves a folder to the area, or makes a new one there if there is none, and puts the link in its place. */
    static SharedFolder inPlaceOf(Path folder, Path area) throws IOException {
        SharedFolder shared = reserveIn(area);
        if (Files.exists(folder)) {
            Files.setPosixFilePermissions(folder, PRIVATE);
            // The area may be on another disk.
            Tool.run(Tool.LONG, List.of("mv", "--", FileNames.toText(folder), FileNames.toText(shared.path())));
        } else {
            createPrivate(shared.path());
        }
        Files.createSymbolicLink(folder, shared.path());
        return shared;
    }

    public Path path() {
        return area.resolve(name);
    }

    /** Those that have been let in, the first one first. */
    public List<Account> users() throws IOException {
        return Files.readAllLines(list()).stream().map(Account::ofLine).toList();
    }

    /** Lets the user in, unless it is in already, and says how it has to act to get at this folder. */
    Account admit(OsUser user) throws IOException {
        List<Account> users = users();
        for (Account known : users) {
            if (known.name().equals(user.name())) {
                return known;
            }
        }
        if (users.isEmpty()) {
            Account owner = Switching.here().accountOf(user);
            handOver(user, owner);
            return owner;
        }
        return note(Switching.here().letIn(path(), user));
    }

    /** @param account is noted first, so that no crash leaves a folder that a user has had looking untouched */
    void handOver(OsUser user, Account account) throws IOException {
        note(account);
        Switching.here().handOver(path(), user);
    }

    /** Puts a version's files in place of those of the same name, and leaves all others. */
    public void layOver(ProjectFiles version) throws IOException {
        List<Account> users = users();
        if (users.isEmpty()) {
            version.layOver(path());
            return;
        }
        SharedFolder staged = reserveIn(area);
        try {
            createPrivate(staged.path());
            version.copyTo(staged.path().resolve("files"));
            Account owner = users.get(0);
            staged.handOver(OsUser.named(owner.name()), owner);
            owner.shell(
                    Tool.LONG,
                    "cp -RP --remove-destination \"$1\"/files/. \"$2\"",
                    FileNames.toText(staged.path()),
                    FileNames.toText(path()));
        } finally {
            staged.delete();
        }
    }

    private void delete() throws IOException {
        Switching.here().delete(path(), users());
        Files.delete(list());
    }

    private Account note(Account account) throws IOException {
        Files.writeString(list(), account.toLine() + "\n", APPEND);
        return account;
    }

    private Path list() {
        return area.resolve(name + ".users");
    }

    private static SharedFolder reserveIn(Path area) throws IOException {
        try {
            createPrivate(area);
        } catch (FileAlreadyExistsException e) {
            if (!isOwn(area)) {
                throw new IOException(area + " is not a folder of the executor's own user", e);
            }
        }
        Files.setPosixFilePermissions(area, PosixFilePermissions.fromString("rwx--x--x"));
        var reserved = new SharedFolder(area, UUID.randomUUID().toString());
        Files.createFile(
                reserved.list(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        return reserved;
    }

    private static boolean isOwn(Path folder) {
        try {
            return Files.isDirectory(folder, NOFOLLOW_LINKS)
                    && Files.getAttribute(folder, "unix:uid", NOFOLLOW_LINKS).equals(Switching.OWN_UID);
        } catch (IOException gone) {
            return false;
        }
    }

    private static void createPrivate(Path folder) throws IOException {
        Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(PRIVATE));
    }
}
