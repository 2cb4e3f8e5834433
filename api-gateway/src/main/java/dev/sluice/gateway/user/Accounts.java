package dev.sluice.gateway.user;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.user.NewUser;
import dev.sluice.contracts.user.UserChange;
import dev.sluice.contracts.user.UserSource;
import dev.sluice.contracts.user.UserView;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import java.util.LinkedHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Creates, changes and deletes users. */
@Component
public class Accounts {
    private static final UserChange DISABLE = new UserChange(null, null, true, null, null, null);

    private final UserStore users;
    private final RoleStore roles;
    private final Administration administration;

    Accounts(UserStore users, RoleStore roles, Administration administration) {
        this.users = users;
        this.roles = roles;
        this.administration = administration;
    }

    UserView create(NewUser request) {
        String name = Names.checked("user", request.name());
        var details = new UserChange(
                request.password(), request.email(), null, request.groups(), request.roles(), request.proxyUsers());
        String hash = hashOf(details);
        User user = administration.change(() -> {
            if (!users.insert(name, UserSource.LOCAL, null)) {
                throw new ApiException(
                        ErrorCode.CONFLICT,
                        "There is a user '%s' already. Choose another name."
                                .formatted(users.get(name).name()));
            }
            return apply(name, details, hash);
        });
        AuditTrail.describe("%s; %s".formatted(name, describe(details)));
        return user.view();
    }

    public UserView change(String name, UserChange change) {
        String hash = hashOf(change);
        User user = administration.change(() -> apply(name, change, hash));
        AuditTrail.describe(describe(change));
        return user.view();
    }

    /** If the project service cannot be reached the user stays, disabled, and the call can be repeated. */
    void delete(String given) {
        String name = users.get(given).name();
        if (name.equals(Users.ADMIN)) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "User 'admin' is the way back in for whoever runs the server, so it cannot be deleted. Disable it.");
        }
        change(name, DISABLE);
        administration.dropGrants(Grant.Kind.USER, name);
        administration.dropSubscriptions(name);
        administration.change(() -> users.delete(name));
        AuditTrail.describe("with their logins, tokens, grants and subscriptions");
    }

    private User apply(String name, UserChange change, @Nullable String hash) {
        User user = users.get(name);
        if (hash != null) {
            requireLocal(user);
        }
        roles.requireRoles(change.roles());
        return users.update(user.name(), change, hash);
    }

    public static void requireLocal(User user) {
        if (!user.isLocal()) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "User '%s' logs in by %s. Change the password there."
                            .formatted(user.name(), user.view().source()));
        }
    }

    private static @Nullable String hashOf(UserChange change) {
        return change.password() == null ? null : Passwords.hashNew(change.password());
    }

    static String describe(UserChange change) {
        var parts = new LinkedHashMap<String, @Nullable Object>();
        parts.put("password", change.password() == null ? null : "set");
        parts.put("email", change.email());
        parts.put("disabled", change.disabled());
        parts.put("groups", change.groups());
        parts.put("roles", change.roles());
        parts.put("proxy users", change.proxyUsers());
        return parts.entrySet().stream()
                .filter(part -> part.getValue() != null)
                .map(part -> part.getKey() + ": " + part.getValue())
                .collect(Collectors.joining("; "));
    }
}
