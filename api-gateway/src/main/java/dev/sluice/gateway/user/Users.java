package dev.sluice.gateway.user;

import static org.springframework.security.core.userdetails.User.withUsername;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import java.util.Optional;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.stereotype.Component;

/** Who exists, and whether a password is theirs. */
@Component
public class Users {
    public static final String ADMIN = "admin";

    private final UserRepository stored;

    /** It takes as long over an unknown name as over a wrong password. */
    private final DaoAuthenticationProvider passwordCheck;

    Users(UserRepository stored) {
        this.stored = stored;
        this.passwordCheck = new DaoAuthenticationProvider(this::details);
    }

    public boolean exists(String name) {
        return find(name).isPresent();
    }

    public boolean hasPassword(String name, String password) {
        try {
            passwordCheck.authenticate(UsernamePasswordAuthenticationToken.unauthenticated(name, password));
            return true;
        } catch (BadCredentialsException wrong) {
            return false;
        }
    }

    public Identity identityOf(String name) {
        return name.equals(ADMIN) ? Identity.of(name, Permission.ADMIN) : Identity.of(name);
    }

    private UserDetails details(String name) {
        return find(name)
                .map(user ->
                        withUsername(user.name()).password(user.passwordHash()).build())
                .orElseThrow(() -> UsernameNotFoundException.fromUsername(name));
    }

    private Optional<User> find(String name) {
        // PostgreSQL refuses even to compare a NUL.
        return name.indexOf('\0') < 0 ? stored.findById(name) : Optional.empty();
    }
}
