package dev.sluice.cli.user;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Consent;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Table;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.login.PasswordChange;
import dev.sluice.contracts.user.NewUser;
import dev.sluice.contracts.user.UserChange;
import dev.sluice.contracts.user.UserView;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "users",
        description = "List, make, change and delete users.",
        footer = {"sluice users", "sluice users create ana --group finance"})
public final class UsersCommand extends RemoteCommand implements Runnable {

    static final class Account {
        @Parameters(paramLabel = "USER")
        private String name;

        @Option(names = "--email", paramLabel = "ADDRESS", description = "Their mail address.")
        private @Nullable String email;

        @Option(names = "--group", paramLabel = "GROUP", split = ",", description = "All their groups; '' for none.")
        private @Nullable List<String> groups;

        @Option(names = "--role", paramLabel = "ROLE", split = ",", description = "All their own roles; '' for none.")
        private @Nullable List<String> roles;

        @Option(
                names = "--proxy-user",
                paramLabel = "NAME",
                split = ",",
                description = "All the OS users that they may run jobs as.")
        private @Nullable List<String> proxyUsers;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the users.", footer = "sluice users list")
    void list() {
        reportAll(
                server().pages(Route.to("/users"), UserView.class),
                "There are no users.",
                new Table("NAME", "SOURCE", "DISABLED", "GROUPS", "ROLES", "EMAIL"),
                (table, it) -> table.row(it.name(), it.source(), it.disabled(), it.groups(), it.roles(), it.email()));
    }

    @Command(description = "Show a user.", footer = "sluice users show ana")
    void show(@Parameters(paramLabel = "USER") String name) {
        describe(server().get(route(name), UserView.class));
    }

    @Command(
            description = "Make a user, with a password that you type unseen or pipe in.",
            footer = {
                "sluice users create ana --group finance --email ana@example.org",
                "sluice users create ci --no-password"
            })
    void create(
            @Mixin Account account,
            @Option(names = "--no-password", description = "For one who only has API tokens.") boolean noPassword) {
        Server server = server();
        var user = new NewUser(
                account.name,
                noPassword ? null : newPassword(account.name),
                account.email,
                Text.names(account.groups),
                Text.names(account.roles),
                Text.names(account.proxyUsers));
        UserView made = server.post(Route.to("/users"), user, UserView.class);
        report(made, "Made user %s.", made.name());
    }

    @Command(
            description = "Change a user. What is left out stays as it is.",
            footer = {"sluice users edit ana --group finance,sales", "sluice users edit ana --disabled"})
    void edit(
            @Mixin Account account,
            @Option(names = "--disabled", negatable = true, description = "Whether they are kept out.") @Nullable
                    Boolean disabled) {
        describe(change(
                account.name,
                new UserChange(
                        null,
                        account.email,
                        disabled,
                        Text.names(account.groups),
                        Text.names(account.roles),
                        Text.names(account.proxyUsers))));
    }

    @Command(
            description = "Change your password, or as an admin set a user's. All their logins end.",
            footer = {"sluice users password", "sluice users password ana < password.txt"})
    void password(
            @Parameters(
                            paramLabel = "USER",
                            arity = "0..1",
                            description =
                                    "Default: you. Piped input is then the current password and the new one, a line each.")
                    @Nullable
                    String name) {
        Server server = server();
        if (name != null) {
            report(
                    change(name, new UserChange(newPassword(name), null, null, null, null, null)),
                    "Set the password of %s.",
                    name);
            return;
        }
        List<String> both = terminal().hasKeyboard()
                ? List.of(terminal().readSecret("Current password"), newPassword("your account"))
                : terminal().readInput().lines().toList();
        if (both.size() != 2) {
            throw new Misuse("The input must be two lines: the current password, and the new one.");
        }
        server.send(new Request("PUT", Route.to("/me/password")).json(new PasswordChange(both.get(0), both.get(1))));
        report(Map.of(), "Changed your password. Log in again with 'sluice login'.");
    }

    @Command(description = "Delete a user.", footer = "sluice users delete ana --yes")
    void delete(@Parameters(paramLabel = "USER") String name, @Mixin Consent consent) {
        consent.ask(terminal(), "Delete user %s on %s?".formatted(name, server().url()));
        delete(route(name), "user", name);
    }

    private String newPassword(String whose) {
        String password = terminal().readSecret("New password of " + whose);
        if (terminal().hasKeyboard() && !password.equals(terminal().readSecret("The same again"))) {
            throw new IllegalArgumentException("The two differ. Nothing was changed.");
        }
        return password;
    }

    private UserView change(String name, UserChange change) {
        return server().call(new Request("PATCH", route(name)).json(change), UserView.class);
    }

    private void describe(UserView user) {
        report(
                user,
                new Table()
                        .fact("User", user.name())
                        .fact("Source", user.source())
                        .fact("Email", user.email())
                        .fact("Disabled", user.disabled())
                        .fact("Groups", user.groups())
                        .fact("Provider's groups", user.providerGroups())
                        .fact("Roles", user.roles())
                        .fact("Proxy users", user.proxyUsers())
                        .fact("Made", user.createdAt()));
    }

    private static Route route(String name) {
        return Route.to("/users/{}", name);
    }
}
