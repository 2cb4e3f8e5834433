package dev.sluice.cli.login;

import dev.sluice.cli.remote.Destination;
import dev.sluice.cli.remote.ReportingCommand;
import dev.sluice.cli.remote.SavedServer;
import dev.sluice.cli.remote.SavedServers;
import dev.sluice.cli.remote.ServersFile;
import dev.sluice.cli.terminal.Table;
import dev.sluice.cli.terminal.Terminal;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "servers",
        description = "List the saved servers, and choose the current one.",
        footer = {"sluice servers", "sluice servers use production"})
public final class ServersCommand extends ReportingCommand implements Runnable {

    /** Without the tokens. */
    private record Listed(String name, String url, String user, boolean current, boolean loggedIn) {}

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the saved servers.", footer = "sluice servers list")
    void list() {
        SavedServers saved = new ServersFile(terminal()).read();
        reportAll(
                saved.servers().stream()
                        .map(it -> new Listed(
                                it.name(), it.url(), it.user(), it.name().equals(saved.current()), it.token() != null))
                        .toList(),
                "No server is saved. 'sluice login URL' saves one.",
                new Table("NAME", "CURRENT", "URL", "USER", "LOGGED IN"),
                (table, it) -> table.row(it.name(), it.current(), it.url(), it.user(), it.loggedIn()));
    }

    @Command(description = "Send commands to this server from now on.", footer = "sluice servers use production")
    void use(@Parameters(paramLabel = "NAME") String name) {
        var file = new ServersFile(terminal());
        file.change(saved -> saved.using(name));
        SavedServer server = file.read().get(name);
        report(Map.of("current", name), "Commands now go to %s.", server.url());
        warnOfEnvironment(terminal(), server);
    }

    @Command(description = "Log out of a server, and forget it.", footer = "sluice servers remove staging")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        var file = new ServersFile(terminal());
        SavedServer server = file.read().get(name);
        if (server.token() != null) {
            LogoutCommand.end(server, terminal());
        }
        file.change(saved -> saved.without(name));
        report(Map.of("deleted", name), "Forgot server %s.", name);
    }

    static void warnOfEnvironment(Terminal terminal, SavedServer current) {
        if (!Destination.environmentIsFor(current.url(), terminal)) {
            terminal.note("warning: SLUICE_URL names another server, and goes ahead of this one while it is set.");
        } else if (terminal.variable("SLUICE_TOKEN") != null) {
            terminal.note("warning: SLUICE_TOKEN goes ahead of the saved login while it is set.");
        }
    }
}
