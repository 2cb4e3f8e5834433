package dev.sluice.gateway.user;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.contracts.user.UserChange;
import dev.sluice.contracts.user.UserImport;
import dev.sluice.contracts.user.UserSource;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Stores an {@code azkaban-users.xml}, whole or not at all. Nobody gets a role that the file does not define. */
@Component
class Importer {
    private final UserStore users;
    private final RoleStore roles;
    private final Administration administration;
    private final AuditTrail audit;
    private final DataSize limit;

    Importer(
            UserStore users,
            RoleStore roles,
            Administration administration,
            AuditTrail audit,
            @Value("${sluice.limits.users-file-size}") DataSize limit) {
        this.users = users;
        this.roles = roles;
        this.administration = administration;
        this.audit = audit;
        this.limit = limit;
    }

    /** @param replace whether the file overrules the local users, groups and roles that exist */
    UserImport read(InputStream xml, boolean replace) throws IOException {
        UsersFile file = UsersFile.parse(bounded(xml));
        requireDistinctNames(file);
        // Slow by design, so it is done before other changes are held up.
        Map<String, String> hashes = hashes(file, replace);
        UserImport done = administration.change(() -> store(file, hashes, replace));
        audit(file, done);
        return done;
    }

    /** One entry would be too short to say who got what. */
    private void audit(UsersFile file, UserImport done) {
        var lines = new ArrayList<String>();
        file.roles().forEach((name, role) -> lines.add("role %s; permissions: %s".formatted(name, role.permissions())));
        file.groups().forEach((name, named) -> lines.add("group %s; roles: %s".formatted(name, named)));
        done.users()
                .forEach(name -> lines.add("user %s; %s"
                        .formatted(
                                name,
                                Accounts.describe(
                                        Objects.requireNonNull(file.users().get(name))))));
        lines.forEach(line -> audit.record(Caller.name(), "importUsers", Outcome.DONE, line));
    }

    private byte[] bounded(InputStream xml) throws IOException {
        byte[] bytes = xml.readNBytes(Math.toIntExact(limit.toBytes() + 1));
        if (bytes.length > limit.toBytes()) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "The file is over the limit of %d bytes (sluice.limits.users-file-size)."
                            .formatted(limit.toBytes()));
        }
        return bytes;
    }

    private static void requireDistinctNames(UsersFile file) {
        var seen = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        for (String name : file.users().keySet()) {
            String other = seen.put(name, name);
            if (other != null) {
                throw new ApiException(
                        ErrorCode.INVALID_REQUEST,
                        "Users '%s' and '%s' differ only in letter case. Rename one. Nothing was imported."
                                .formatted(other, name));
            }
        }
    }

    private Map<String, String> hashes(UsersFile file, boolean replace) {
        var passwords = new HashMap<String, String>();
        file.users().forEach((name, user) -> {
            String password = Objects.requireNonNull(user.password());
            if (!isWanted(name, replace)) {
                return;
            }
            if (password.isBlank() || !Passwords.fits(password)) {
                file.warnings()
                        .add("The password of '%s' is empty or over %d bytes, and is left out. Set another."
                                .formatted(name, Passwords.LONGEST));
                return;
            }
            if (Passwords.isWeak(password) || password.equalsIgnoreCase(name)) {
                file.warnings().add("The password of '%s' is easy to guess. Change it.".formatted(name));
            }
            passwords.put(name, password);
        });
        return passwords.entrySet().parallelStream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> Passwords.hash(entry.getValue())));
    }

    private boolean isWanted(String name, boolean replace) {
        return users.find(name).map(user -> replace && user.isLocal()).orElse(true);
    }

    private UserImport store(UsersFile file, Map<String, String> hashes, boolean replace) {
        var groups = new LinkedHashMap<String, List<String>>();
        file.groups().forEach((name, named) -> groups.put(name, defined(named, "Group '" + name + "'", file)));
        if (!replace) {
            roles.roles().forEach(role -> requireSame("Role", role.name(), role, file.roles()));
            roles.groups().stream()
                    .filter(group -> !group.roles().isEmpty())
                    .forEach(group -> requireSame("Group", group.name(), group.roles(), groups));
        }
        file.roles().values().forEach(roles::saveRole);
        groups.forEach(roles::saveGroup);
        var stored = new ArrayList<String>();
        var kept = new ArrayList<String>();
        file.users().forEach((name, user) -> {
            if (isWanted(name, replace)) {
                List<String> given = defined(Objects.requireNonNull(user.roles()), "User '" + name + "'", file);
                users.insert(name, UserSource.LOCAL, null);
                users.update(
                        users.get(name).name(),
                        new UserChange(null, user.email(), null, user.groups(), given, user.proxyUsers()),
                        hashes.get(name));
                stored.add(name);
            } else {
                kept.add(name);
            }
        });
        return new UserImport(
                stored, List.copyOf(groups.keySet()), List.copyOf(file.roles().keySet()), kept, file.warnings());
    }

    private static List<String> defined(List<String> named, String holder, UsersFile file) {
        named.stream()
                .filter(role -> !file.roles().containsKey(role))
                .forEach(role -> file.warnings()
                        .add("%s: the role '%s' is left out, as the file does not define it.".formatted(holder, role)));
        return named.stream().filter(file.roles()::containsKey).toList();
    }

    /** Keeping either meaning would give somebody rights that were not meant for them. */
    private static <T> void requireSame(String kind, String name, T existing, Map<String, T> inFile) {
        if (!inFile.getOrDefault(name, existing).equals(existing)) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "%s '%s' exists, and differs from the file's. Rename one, or import with 'replace'. Nothing was imported."
                            .formatted(kind, name));
        }
    }
}
