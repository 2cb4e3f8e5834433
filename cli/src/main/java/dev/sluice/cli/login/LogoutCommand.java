package dev.sluice.cli.login;

import dev.sluice.cli.remote.Refusal;
import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.SavedServer;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.remote.ServersFile;
import dev.sluice.cli.terminal.Terminal;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "logout",
        description = "End a saved login, here and on its server.",
        footer = {"sluice logout", "sluice logout --server production"})
public final class LogoutCommand extends RemoteCommand implements Runnable {

    @Override
    public void run() {
        SavedServer saved = destination().saved();
        if (saved == null || saved.token() == null) {
            report(
                    Map.of("url", destination().url()),
                    "No login to %s is saved.",
                    destination().url());
            return;
        }
        end(saved, terminal());
        report(Map.of("url", saved.url()), "Logged out of %s.", saved.url());
    }

    /** The tokens are forgotten even if the server cannot be told. */
    static void end(SavedServer saved, Terminal terminal) {
        var file = new ServersFile(terminal);
        file.change(all -> all.with(saved.withTokens(null, null)));
        if (saved.refreshToken() == null) {
            terminal.note("The API token is forgotten here. It works until 'sluice tokens revoke' ends it.");
            return;
        }
        try {
            Server.of(saved, file).send(new Request("POST", Route.to("/logout")));
        } catch (Refusal refusal) {
            if (!refusal.isUnauthenticated()) {
                terminal.note(
                        "warning: %s could not be told. The login ends there when it has gone unused for long enough.",
                        saved.url());
            }
        }
    }
}
