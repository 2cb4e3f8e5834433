package dev.sluice.jobs.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.jobs.type.JobException;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A user of this machine.
 *
 * @param groups the ids of all its groups
 */
record OsUser(String name, int uid, int gid, List<String> groups, String home) {

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.@-]*");

    /** The system's own tools know of LDAP and the like. The name has been checked, so {@code eval} sees only a name. */
    private static final String DESCRIBE =
            "id -un \"$1\" && id -u \"$1\" && id -g \"$1\" && id -G \"$1\" && eval \"echo ~$1\"";

    /** @throws JobException if there is none, or it is root under any name */
    static OsUser named(String name) {
        List<String> facts = describe(name);
        int uid = Integer.parseUnsignedInt(facts.get(1));
        if (uid == 0) {
            throw new JobException(
                    "The OS user '%s' is root, and Sluice never switches to root".formatted(name),
                    "name an ordinary account");
        }
        return new OsUser(
                facts.get(0),
                uid,
                Integer.parseUnsignedInt(facts.get(2)),
                List.of(facts.get(3).split(" ", -1)),
                facts.get(4));
    }

    private static List<String> describe(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new JobException(
                    "'%s' cannot be the name of an OS user".formatted(name),
                    "name an account of the executor's machine");
        }
        try {
            return new String(Tool.run(Tool.BRIEF, List.of("bash", "-p", "-c", DESCRIBE, "bash", name)), UTF_8)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new JobException(
                    "The executor's machine has no OS user '%s'".formatted(name),
                    "create that account, or name one that exists");
        }
    }
}
