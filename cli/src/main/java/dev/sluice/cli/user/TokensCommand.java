package dev.sluice.cli.user;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Cells;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.login.ApiTokenRequest;
import dev.sluice.contracts.login.ApiTokenView;
import dev.sluice.contracts.login.NewApiToken;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tokens",
        description = "List, make and revoke API tokens, for scripts.",
        footer = {"sluice tokens", "sluice tokens create ci --permission read,write --project sales"})
public final class TokensCommand extends RemoteCommand implements Runnable {

    @Override
    public void run() {
        list(null);
    }

    @Command(description = "List API tokens.", footer = "sluice tokens list --user ana")
    void list(@Option(names = "--user", paramLabel = "USER", description = "Default: you.") @Nullable String user) {
        reportAll(
                server().list(Route.to("/tokens").with("user", user), ApiTokenView.class),
                "There are no API tokens.",
                new Table("ID", "NAME", "USER", "EXPIRES", "LAST USED", "PERMISSIONS", "PROJECTS"),
                (table, it) -> table.row(
                        it.id(),
                        it.name(),
                        it.user(),
                        it.expiresAt(),
                        it.lastUsedAt(),
                        it.permissions(),
                        it.projects() == null ? "all" : it.projects()));
    }

    @Command(
            description = "Make a token, and print it. It is shown only this once.",
            footer = "sluice tokens create ci --permission read,write,execute --project sales --days 30")
    void create(
            @Parameters(paramLabel = "NAME") String name,
            @Option(
                            names = "--permission",
                            required = true,
                            split = ",",
                            paramLabel = "PERMISSION",
                            description = "Of ${COMPLETION-CANDIDATES}.")
                    Set<Permission> permissions,
            @Option(
                            names = "--project",
                            split = ",",
                            paramLabel = "PROJECT",
                            description = "Where it works (default: in all).")
                    @Nullable
                    List<String> projects,
            @Option(names = "--days", paramLabel = "N", description = "How long it lasts (default: 90).") @Nullable
                    Integer days,
            @Option(names = "--user", paramLabel = "USER", description = "Whose it is (default: yours).") @Nullable
                    String user) {
        Instant expiry = days == null ? null : Instant.now().plus(Duration.ofDays(days));
        NewApiToken made = server().post(
                        Route.to("/tokens"),
                        new ApiTokenRequest(name, permissions, projects, expiry, user),
                        NewApiToken.class);
        terminal()
                .note(
                        "Made token %s, which lasts until %s.",
                        made.details().id(), Cells.of(made.details().expiresAt()));
        report(made, "%s", made.token());
    }

    @Command(description = "End a token.", footer = "sluice tokens revoke 3")
    void revoke(@Parameters(paramLabel = "ID") long id) {
        delete(Route.to("/tokens/{}", id), "token", id);
    }
}
