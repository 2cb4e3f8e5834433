package dev.sluice.gateway.user;

import dev.sluice.contracts.user.UserSource;
import dev.sluice.contracts.user.UserView;
import org.jspecify.annotations.Nullable;

/**
 * @param subject what the source knows them by; null for a local user
 * @param passwordHash null unless they log in with a password that Sluice keeps
 * @param loginGeneration sessions that were opened under an earlier one have ended
 */
public record User(
        UserView view, @Nullable String subject, @Nullable String passwordHash, int loginGeneration) {
    public String name() {
        return view.name();
    }

    public boolean isLocal() {
        return view.source() == UserSource.LOCAL;
    }

    @Override
    public String toString() {
        return "User " + name();
    }
}
