package dev.sluice.cli.remote;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** A command that talks to a server. Its subcommands share the option. */
public abstract class RemoteCommand extends ReportingCommand {
    @Option(
            names = "--server",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "A saved server other than the current one.")
    private @Nullable String serverName;

    private @Nullable Server server;

    protected final Destination destination() {
        return new Destination(terminal(), serverName);
    }

    protected final Server server() {
        if (server == null) {
            server = destination().connect();
        }
        return server;
    }

    /** Deletes something, and says so. */
    protected final void delete(Route route, String noun, Object name) {
        server().delete(route);
        report(Map.of("deleted", name), "Deleted %s %s.", noun, name);
    }
}
