package dev.sluice.project.registry;

import static dev.sluice.contracts.access.Permission.ADMIN;

import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.trust.CalledBy;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Project access")
class AccessController {
    private static final String GRANTS = "/api/v1/projects/{project}/grants";
    private static final String PROXY_USERS = "/api/v1/projects/{project}/proxy-users";

    private final Access access;

    AccessController(Access access) {
        this.access = access;
    }

    @PutMapping(GRANTS)
    @Needs(ADMIN)
    @Operation(summary = "Set the permissions of a user or group in a project")
    ProjectView setGrant(@PathVariable String project, @RequestBody Grant grant) {
        return access.grant(project, grant);
    }

    @DeleteMapping(GRANTS)
    @Needs(ADMIN)
    @Operation(summary = "Take away all permissions of a user or group in a project")
    ProjectView revokeGrant(@PathVariable String project, @RequestParam Grant.Kind kind, @RequestParam String name) {
        return access.revoke(project, kind, name);
    }

    @PutMapping(PROXY_USERS)
    @Needs(ADMIN)
    @Operation(
            summary = "Add a proxy user to a project",
            description = "Only the server's admins may add one that is not among their own.")
    ProjectView addProxyUser(@PathVariable String project, @RequestParam String name) {
        return access.addProxyUser(project, name);
    }

    @DeleteMapping(PROXY_USERS)
    @Needs(ADMIN)
    @Operation(summary = "Remove a proxy user from a project")
    ProjectView removeProxyUser(@PathVariable String project, @RequestParam String name) {
        return access.removeProxyUser(project, name);
    }

    @DeleteMapping("/internal/v1/grants")
    @CalledBy(Service.GATEWAY)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revokeEverywhere(@RequestParam Grant.Kind kind, @RequestParam String name) {
        access.revokeEverywhere(kind, name);
    }
}
