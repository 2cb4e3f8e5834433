package dev.sluice.gateway.user;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.user.UserSource;
import dev.sluice.contracts.user.UserView;
import dev.sluice.gateway.revision.Revision;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Who exists, and what they may do. Identities come from memory. */
@Component
public class Users {
    public static final String ADMIN = "admin";

    private final UserStore stored;
    private final RoleStore roles;
    private final Function<String, Optional<Identity>> byName;
    private final Function<Outsider, Optional<Identity>> byProvider;

    Users(UserStore stored, RoleStore roles, Revision revision) {
        this.stored = stored;
        this.roles = roles;
        this.byName = revision.cache(Duration.ofMinutes(1), this::load);
        this.byProvider = revision.cache(Duration.ofMinutes(1), this::load);
    }

    /** In any letter case, from the database. */
    public Optional<User> find(String name) {
        return stored.find(name.strip());
    }

    /** As {@link #find}, or USER_NOT_FOUND. */
    public User get(String name) {
        return stored.get(name.strip());
    }

    /** By the exact name, as grants are. */
    public boolean exists(String name) {
        return exactly(name).isPresent();
    }

    /** Empty unless a user of exactly this name exists and is enabled. */
    public Optional<Identity> identityOf(String name) {
        return byName.apply(name);
    }

    /** With the groups that the provider names now, whatever it said at the user's last login. */
    public Optional<Identity> identityOf(Outsider outsider) {
        return byProvider.apply(outsider);
    }

    private Optional<User> exactly(String name) {
        return stored.find(name).filter(user -> user.name().equals(name));
    }

    private Optional<Identity> load(String name) {
        return exactly(name).flatMap(user -> identity(user.view(), user.view().providerGroups()));
    }

    private Optional<Identity> load(Outsider outsider) {
        return stored.find(outsider.source(), outsider.subject())
                .flatMap(user -> identity(user.view(), outsider.groups()));
    }

    private Optional<Identity> identity(UserView user, List<String> providerGroups) {
        if (user.disabled()) {
            return Optional.empty();
        }
        var groups = new TreeSet<>(user.groups());
        groups.addAll(providerGroups);
        var proxyUsers = new TreeSet<>(user.proxyUsers());
        // At an OpenID provider people may choose their own names, and so could choose an OS account.
        if (user.source() != UserSource.OIDC) {
            proxyUsers.add(user.name());
        }
        return Optional.of(new Identity(
                user.name(), groups, new TreeSet<>(roles.permissionsOf(user.roles(), groups)), proxyUsers, null));
    }
}
