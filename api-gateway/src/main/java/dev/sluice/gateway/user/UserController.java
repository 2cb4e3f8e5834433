package dev.sluice.gateway.user;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.user.NewUser;
import dev.sluice.contracts.user.UserChange;
import dev.sluice.contracts.user.UserImport;
import dev.sluice.contracts.user.UserView;
import dev.sluice.platform.access.LoggedIn;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.FileBody;
import dev.sluice.platform.security.Caller;
import dev.sluice.platform.trust.CalledBy;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Users")
class UserController {
    private final Users users;
    private final UserStore stored;
    private final Accounts accounts;
    private final Importer importer;

    UserController(Users users, UserStore stored, Accounts accounts, Importer importer) {
        this.users = users;
        this.stored = stored;
        this.accounts = accounts;
        this.importer = importer;
    }

    @GetMapping("/api/v1/me")
    @Operation(summary = "The caller's name, groups and global permissions")
    @LoggedIn
    Identity me() {
        return Caller.identity();
    }

    @GetMapping("/api/v1/me/account")
    @Operation(summary = "The caller's account")
    @LoggedIn
    UserView myAccount() {
        return users.get(Caller.name()).view();
    }

    @GetMapping("/api/v1/users")
    @Operation(summary = "List users by name")
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    Page<UserView> listUsers(
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit) {
        var paging = new Paging(limit);
        return paging.page(stored.after(cursor, paging.rows()), User::view, User::name);
    }

    @PostMapping("/api/v1/users")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Create a user")
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    UserView createUser(@RequestBody NewUser user) {
        return accounts.create(user);
    }

    @PostMapping("/api/v1/users/import")
    @Operation(
            summary = "Import the azkaban-users.xml that is the body",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            required = true,
                            content =
                                    @Content(
                                            mediaType = "application/xml",
                                            schema = @Schema(type = "string", format = "binary"))))
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    UserImport importUsers(
            InputStream file, HttpServletRequest request, @RequestParam(defaultValue = "false") boolean replace)
            throws IOException {
        FileBody.refuseForm(request, "XML file");
        return importer.read(file, replace);
    }

    @GetMapping("/api/v1/users/{name}")
    @Operation(summary = "Show a user")
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    UserView getUser(@PathVariable String name) {
        return users.get(name).view();
    }

    @PatchMapping("/api/v1/users/{name}")
    @Operation(summary = "Change, disable or enable a user")
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    UserView changeUser(@PathVariable String name, @RequestBody UserChange change) {
        return accounts.change(name, change);
    }

    @DeleteMapping("/api/v1/users/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a user, with their logins, tokens and grants")
    @Needs(value = Permission.ADMIN, on = On.SERVER)
    void deleteUser(@PathVariable String name) {
        accounts.delete(name);
    }

    @PostMapping("/internal/v1/users/lookup")
    @CalledBy(Service.SCHEDULER)
    List<Identity> identitiesOf(@RequestBody List<String> names) {
        return names.stream().flatMap(name -> users.identityOf(name).stream()).toList();
    }
}
