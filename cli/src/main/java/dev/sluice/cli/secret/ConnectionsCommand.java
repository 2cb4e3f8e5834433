package dev.sluice.cli.secret;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Consent;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.secret.ConnectionRequest;
import dev.sluice.contracts.secret.ConnectionTestResult;
import dev.sluice.contracts.secret.ConnectionView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "connections",
        description = "List, set, test and delete a project's connections.",
        footer = "sluice connections test sales dwh")
public final class ConnectionsCommand extends RemoteCommand {

    static final class Settings {
        @Option(
                names = "--kind",
                paramLabel = "KIND",
                description = "For a new one: jdbc, http, ssh, smtp or a plug-in's.")
        private @Nullable String kind;

        @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A plain setting. May be repeated.")
        private final Map<String, String> plain = new LinkedHashMap<>();

        @Option(
                names = "--secret",
                paramLabel = "KEY",
                description = "A write-only setting, typed unseen or read from standard input.")
        private @Nullable String secret;

        @Option(
                names = "--unset",
                paramLabel = "KEY",
                description = "Remove a setting of either sort. May be repeated.")
        private final List<String> unset = new ArrayList<>();
    }

    @Command(
            description = "List the connections that a project's jobs may use.",
            footer = "sluice connections list sales")
    void list(@Parameters(paramLabel = "PROJECT") String project) {
        reportAll(
                server().list(Route.to("/projects/{}/connections", project), ConnectionView.class),
                "The project has no connections.",
                new Table("NAME", "PROJECT", "KIND", "WRITE-ONLY", "SETTINGS"),
                (table, it) -> table.row(it.name(), it.project(), it.kind(), it.secrets(), it.settings()));
    }

    @Command(
            description = "Make or change a connection. What is left out stays as it is.",
            footer =
                    "sluice connections set sales dwh --kind jdbc --set url=jdbc:postgresql://db/shop --set user=etl --secret password")
    void set(@Mixin Stored.Described connection, @Mixin Settings change) {
        Route route = connection.in("connections");
        var settings = new LinkedHashMap<>(server().find(route, ConnectionView.class)
                .map(ConnectionView::settings)
                .orElse(Map.of()));
        var secrets = new HashMap<String, @Nullable String>();
        for (String key : change.unset) {
            settings.remove(key);
            secrets.put(key, null);
        }
        settings.putAll(change.plain);
        if (change.secret != null) {
            settings.remove(change.secret);
            secrets.put(change.secret, terminal().readSecret("Value of " + change.secret));
        }
        var request =
                new ConnectionRequest(change.kind, settings, secrets, connection.description, connection.sharedWith());
        ConnectionView saved = server().put(route, request, ConnectionView.class);
        report(saved, "Saved connection %s in %s.", saved.name(), saved.project());
    }

    @Command(
            description = "Try a connection from an executor, and exit with 1 if it fails.",
            footer = "sluice connections test sales dwh")
    int test(@Mixin Stored connection) {
        Route route = Route.to("/projects/{}/connections/{}/test", connection.project, connection.name);
        ConnectionTestResult result = server().post(route, Map.of(), ConnectionTestResult.class);
        report(result, "%s", result.message());
        return result.ok() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Delete a connection.", footer = "sluice connections delete sales dwh --yes")
    void delete(@Mixin Stored connection, @Mixin Consent consent) {
        consent.ask(terminal(), "Delete connection %s of %s?".formatted(connection.name, connection.project));
        delete(connection.in("connections"), "connection", connection.name);
    }
}
