package dev.sluice.cli.login;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Scope;
import picocli.CommandLine.Command;

@Command(name = "whoami", description = "Show which server commands go to, and as whom.", footer = "sluice whoami")
public final class WhoamiCommand extends RemoteCommand implements Runnable {

    private record Result(String url, Identity user) {}

    @Override
    public void run() {
        Identity me = server().get(Route.to("/me"), Identity.class);
        Scope scope = me.scope();
        report(
                new Result(server().url(), me),
                new Table()
                        .fact("Server", server().url())
                        .fact("User", me.name())
                        .fact("Groups", me.groups())
                        .fact("May everywhere", me.permissions())
                        .fact("Token may only", scope == null ? null : scope.permissions())
                        .fact("Token only in", scope == null ? null : scope.projects()));
    }
}
