package dev.sluice.gateway.login;

import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.contracts.user.UserSource;
import dev.sluice.gateway.ldap.Directory;
import dev.sluice.gateway.throttle.Origin;
import dev.sluice.gateway.throttle.Throttle;
import dev.sluice.gateway.user.Outsider;
import dev.sluice.gateway.user.Outsiders;
import dev.sluice.gateway.user.Passwords;
import dev.sluice.gateway.user.User;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The one place where a password is checked, behind both APIs. It throttles, and records what came of each try. */
@Component
public class PasswordCheck {
    private final Users users;
    private final Outsiders outsiders;
    private final Optional<Directory> directory;
    private final Throttle throttle;
    private final AuditTrail audit;

    PasswordCheck(
            Users users, Outsiders outsiders, Optional<Directory> directory, Throttle throttle, AuditTrail audit) {
        this.users = users;
        this.outsiders = outsiders;
        this.directory = directory;
        this.throttle = throttle;
        this.audit = audit;
    }

    /**
     * Empty if the name or the password is wrong or the user is disabled, which the caller must not tell apart.
     *
     * @throws ApiException THROTTLED, or UNAVAILABLE if the directory cannot be asked
     */
    public Optional<User> logIn(String name, String password, Origin origin) {
        Optional<User> user = confirm(name, password, origin);
        user.ifPresent(known -> audit.record(
                known.name(),
                "login",
                Outcome.DONE,
                "%s password, from %s".formatted(known.view().source(), origin.address())));
        return user;
    }

    /** As {@link #logIn}, for a user who is logged in already. */
    Optional<User> confirm(String name, String password, Origin origin) {
        String place = throttle.placeOf(name, origin);
        throttle.check(name, place);
        Optional<User> named = users.find(name);
        Optional<User> proven =
                prove(name, named, password).filter(user -> !user.view().disabled());
        // Guesses that were sent together all passed the first check. Those past the limit must learn nothing.
        throttle.check(name, place);
        if (proven.isPresent()) {
            throttle.succeeded(name, place);
        } else {
            throttle.failed(name, place);
            // What was typed is not recorded unless it is a user's name: it may be a password.
            audit.record(
                    named.map(User::name).orElse(""), "login", Outcome.REFUSED, "password, from " + origin.address());
        }
        return proven;
    }

    /** The directory is never asked about a name that is not its own, so it is sent no local user's password. */
    private Optional<User> prove(String name, Optional<User> named, String password) {
        boolean ours =
                named.filter(user -> user.view().source() != UserSource.LDAP).isPresent();
        if (ours || directory.isEmpty()) {
            boolean right =
                    Passwords.matches(password, named.map(User::passwordHash).orElse(null));
            return right ? named : Optional.empty();
        }
        return directory.get().check(name.strip(), password).flatMap(this::admit);
    }

    private Optional<User> admit(Outsider outsider) {
        try {
            return Optional.of(outsiders.admit(outsider));
        } catch (ApiException refusal) {
            audit.record(outsider.name(), "login", Outcome.REFUSED, "LDAP: " + refusal.detail());
            return Optional.empty();
        }
    }
}
