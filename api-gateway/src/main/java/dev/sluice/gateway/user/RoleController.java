package dev.sluice.gateway.user;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.user.GroupRoles;
import dev.sluice.contracts.user.GroupView;
import dev.sluice.contracts.user.RolePermissions;
import dev.sluice.contracts.user.RoleView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Users")
@Needs(value = Permission.ADMIN, on = On.SERVER)
class RoleController {
    private final RoleStore stored;
    private final Administration administration;

    RoleController(RoleStore stored, Administration administration) {
        this.stored = stored;
        this.administration = administration;
    }

    @GetMapping("/roles")
    @Operation(summary = "List roles")
    List<RoleView> listRoles() {
        return stored.roles();
    }

    @PutMapping("/roles/{name}")
    @Operation(summary = "Create a role, or set its permissions")
    RoleView saveRole(@PathVariable String name, @RequestBody RolePermissions request) {
        var role = new RoleView(
                Names.checked("role", name),
                request.permissions().stream().sorted().toList());
        administration.change(() -> {
            stored.saveRole(role);
            return role;
        });
        AuditTrail.describe("permissions: " + role.permissions());
        return role;
    }

    @DeleteMapping("/roles/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a role, and take it from its users and groups")
    void deleteRole(@PathVariable String name) {
        if (!administration.change(() -> stored.deleteRole(name))) {
            throw notFound("role", name);
        }
    }

    @GetMapping("/groups")
    @Operation(summary = "List groups, with their roles and members")
    List<GroupView> listGroups() {
        return stored.groups();
    }

    @PutMapping("/groups/{name}")
    @Operation(summary = "Create a group, or set its roles")
    GroupView saveGroup(@PathVariable String name, @RequestBody GroupRoles request) {
        String group = Names.checked("group", name);
        GroupView saved = administration.change(() -> {
            stored.requireRoles(request.roles());
            stored.saveGroup(group, Names.checked("role", request.roles()));
            return group(group);
        });
        AuditTrail.describe("roles: " + saved.roles());
        return saved;
    }

    /** Its roles go first, so that deleting the last admins' group is refused before any grant is lost. */
    @DeleteMapping("/groups/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a group, with its memberships and grants")
    void deleteGroup(@PathVariable String name) {
        if (!group(name).roles().isEmpty()) {
            saveGroup(name, new GroupRoles(List.of()));
        }
        administration.dropGrants(Grant.Kind.GROUP, name);
        administration.change(() -> stored.deleteGroup(name));
        AuditTrail.describe("with its members and grants");
    }

    private GroupView group(String name) {
        return stored.groups().stream()
                .filter(group -> group.name().equals(name))
                .findFirst()
                .orElseThrow(() -> notFound("group", name));
    }

    private static ApiException notFound(String kind, String name) {
        return new ApiException(ErrorCode.NOT_FOUND, "There is no %s '%s'.".formatted(kind, name));
    }
}
