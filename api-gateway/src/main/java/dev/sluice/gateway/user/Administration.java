package dev.sluice.gateway.user;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.Grant;
import dev.sluice.gateway.revision.Revision;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.problem.ApiException;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** What all changes to users, groups and roles share. */
@Component
class Administration {
    private final Revision revision;
    private final RoleStore roles;
    private final ServiceClients clients;

    Administration(Revision revision, RoleStore roles, ServiceClients clients) {
        this.revision = revision;
        this.roles = roles;
        this.clients = clients;
    }

    /** Makes the change whole, or not at all if it would take away the last admin. */
    <T> T change(Supplier<T> work) {
        return revision.change(() -> {
            boolean hadAdmin = roles.anyoneIsAdmin();
            T result = work.get();
            if (hadAdmin && !roles.anyoneIsAdmin()) {
                throw new ApiException(
                        ErrorCode.CONFLICT,
                        "This would leave no admin who can log in. Give another user a role with ADMIN first.");
            }
            return result;
        });
    }

    /** Subscriptions go by their owner's name too. */
    void dropSubscriptions(String owner) {
        clients.to(Service.SCHEDULER)
                .asService()
                .delete()
                .uri("/internal/v1/subscriptions?owner={owner}", owner)
                .retrieve()
                .toBodilessEntity();
    }

    /** Grants go by name, so whoever got this one next would inherit them. */
    void dropGrants(Grant.Kind kind, String name) {
        clients.to(Service.PROJECT)
                .asService()
                .delete()
                .uri("/internal/v1/grants?kind={kind}&name={name}", kind, name)
                .retrieve()
                .toBodilessEntity();
    }
}
