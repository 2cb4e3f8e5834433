package dev.sluice.gateway.apitoken;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.login.ApiTokenRequest;
import dev.sluice.contracts.login.ApiTokenView;
import dev.sluice.contracts.login.NewApiToken;
import dev.sluice.gateway.revision.Revision;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.access.LoggedIn;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Users manage their own tokens, and admins everyone's. */
@RestController
@RequestMapping("/api/v1/tokens")
@Tag(name = "Login")
@LoggedIn
class ApiTokenController {
    private final ApiTokens tokens;
    private final ApiTokenStore store;
    private final Users users;
    private final Revision revision;

    ApiTokenController(ApiTokens tokens, ApiTokenStore store, Users users, Revision revision) {
        this.tokens = tokens;
        this.store = store;
        this.users = users;
        this.revision = revision;
    }

    @GetMapping
    @Operation(summary = "List a user's API tokens")
    List<ApiTokenView> listApiTokens(@RequestParam(required = false) @Nullable String user) {
        return store.of(owner(user));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Create an API token")
    NewApiToken createApiToken(@RequestBody ApiTokenRequest request) {
        Visitor.current().requireLogin("create tokens");
        NewApiToken made = tokens.create(owner(request.user()), request);
        AuditTrail.describe(describe(made.details()));
        return made;
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Revoke an API token")
    void revokeApiToken(@PathVariable long id) {
        String owner = isAdmin() ? null : owner(null);
        ApiTokenView revoked = revision.change(() -> store.delete(id, owner)
                .orElseThrow(() -> new ApiException(ErrorCode.NOT_FOUND, "You have no token %d.".formatted(id))));
        AuditTrail.describe(describe(revoked));
    }

    private String owner(@Nullable String named) {
        if (isAdmin()) {
            return named == null ? Caller.name() : users.get(named).name();
        }
        Visitor.current().requireLogin("manage tokens");
        if (named != null && !named.equals(Caller.name())) {
            throw new ApiException(ErrorCode.FORBIDDEN, "Only an admin may manage the tokens of another user.");
        }
        return Caller.name();
    }

    private static boolean isAdmin() {
        return Caller.identity().hasGlobally(Permission.ADMIN);
    }

    private static String describe(ApiTokenView token) {
        return "'%s' of %s: %s in %s until %s"
                .formatted(
                        token.name(),
                        token.user(),
                        token.permissions(),
                        Objects.toString(token.projects(), "all projects"),
                        token.expiresAt());
    }
}
