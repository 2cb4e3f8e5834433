package dev.sluice.gateway.user;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.contracts.user.UserView;
import dev.sluice.gateway.revision.Revision;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import org.springframework.stereotype.Component;

/**
 * Keeps the accounts of people whom a provider vouches for. An account is found by the provider's own id, never by its
 * name, so that nobody can reach another's by choosing what to be called.
 */
@Component
public class Outsiders {
    private final UserStore stored;
    private final Revision revision;
    private final AuditTrail audit;

    Outsiders(UserStore stored, Revision revision, AuditTrail audit) {
        this.stored = stored;
        this.revision = revision;
        this.audit = audit;
    }

    /**
     * Creates the account or brings it up to date.
     *
     * @throws ApiException CONFLICT if the name is another's, FORBIDDEN if the account is disabled
     */
    public User admit(Outsider outsider) {
        User user = account(outsider);
        UserView known = user.view();
        if (known.providerGroups().equals(outsider.groups())
                && (outsider.email() == null || outsider.email().equals(known.email()))) {
            return user;
        }
        User updated =
                revision.change(() -> stored.updateFromProvider(user.name(), outsider.email(), outsider.groups()));
        audit.record(
                user.name(),
                "changeUser",
                Outcome.DONE,
                "groups from %s: %s".formatted(outsider.source(), outsider.groups()));
        return updated;
    }

    /** As {@link #admit}, but it leaves an existing account as it is. */
    public User account(Outsider outsider) {
        User user = stored.find(outsider.source(), outsider.subject()).orElseGet(() -> create(outsider));
        if (user.view().disabled()) {
            throw new ApiException(ErrorCode.FORBIDDEN, "This user is disabled in Sluice.");
        }
        return user;
    }

    private User create(Outsider outsider) {
        if (stored.insert(outsider.name(), outsider.source(), outsider.subject())) {
            audit.record(outsider.name(), "createUser", Outcome.DONE, "at the first login by " + outsider.source());
        }
        return stored.find(outsider.source(), outsider.subject())
                .orElseThrow(
                        () -> new ApiException(
                                ErrorCode.CONFLICT,
                                "Another user of Sluice has this name. Ask an admin to delete that user, or change your name at the provider."));
    }
}
