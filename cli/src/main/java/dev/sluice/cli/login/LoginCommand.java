package dev.sluice.cli.login;

import dev.sluice.cli.remote.Destination;
import dev.sluice.cli.remote.Endpoint;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.SavedServer;
import dev.sluice.cli.remote.SavedServers;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.remote.ServersFile;
import dev.sluice.cli.remote.Trust;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.login.AccessToken;
import dev.sluice.contracts.login.Credentials;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "login",
        description = "Log in to a server, save the login, and make that server the current one.",
        footer = {
            "The password is asked for, or taken from SLUICE_PASSWORD. It is not saved.",
            "sluice login",
            "sluice login https://sluice.example.org --name production --user ana",
            "sluice login --name production --token-stdin < token.txt"
        })
public final class LoginCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "URL",
            arity = "0..1",
            description = "Default: that saved under --name, SLUICE_URL, the current server, or http://127.0.0.1:8081.")
    private @Nullable String address;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "What to call the server (default: its host and port).")
    private @Nullable String name;

    @Option(names = "--user", paramLabel = "USER", description = "Default: SLUICE_USER, the last one there, or admin.")
    private @Nullable String user;

    @Option(names = "--password-stdin", description = "Read the password from standard input.")
    private boolean passwordIsInput;

    @Option(names = "--token-stdin", description = "Read an API token from standard input, and save that.")
    private boolean tokenIsInput;

    @Option(names = "--ca-file", paramLabel = "FILE", description = "PEM certificates to trust for this server.")
    private @Nullable Path caFile;

    @Override
    public void run() {
        if (tokenIsInput && (passwordIsInput || user != null)) {
            throw new Misuse("A token is a whole login. Leave out --user and --password-stdin.");
        }
        if (name != null && !name.matches("[\\p{L}\\p{N}_\\[][\\p{L}\\p{N}_.:/~\\[\\]-]*")) {
            throw new Misuse("--name must be a word of letters, digits, '.', '_' and '-'.");
        }
        Terminal terminal = Terminal.of(spec);
        var file = new ServersFile(terminal);
        SavedServer server = target(file.read(), terminal);
        if (server.url().startsWith("http:")
                && !server.url().matches("http://(localhost|127[.\\d]+|\\[::1])([:/].*)?")) {
            terminal.note("warning: %s is not https, so the network can read your login.", server.url());
        }
        SavedServer loggedIn = tokenIsInput
                ? server.withTokens(Destination.checkToken(terminal.readSecret("Token"), "The input"), null)
                : withPassword(server, terminal);
        String known = Server.withToken(server.endpoint(), Objects.requireNonNull(loggedIn.token()))
                .get(Route.to("/me"), Identity.class)
                .name();
        file.change(saved -> saved.with(loggedIn.of(known)).using(server.name()));
        terminal.say("Logged in to %s as %s. It is now the current server, '%s'.", server.url(), known, server.name());
        ServersCommand.warnOfEnvironment(terminal, server);
    }

    /** With what was saved about it before, but no tokens. */
    private SavedServer target(SavedServers saved, Terminal terminal) {
        String url = address != null
                ? Endpoint.normalise(address, "The server")
                : saved.find(name).map(SavedServer::url).orElseGet(() -> new Destination(terminal, null).url());
        Optional<SavedServer> before = saved.at(url).stream()
                .filter(server -> name == null || name.equals(server.name()))
                .findFirst();
        String given = caFile == null ? terminal.variable(Trust.VARIABLE) : caFile.toString();
        return new SavedServer(
                before.map(SavedServer::name).orElse(Objects.requireNonNullElse(name, url.replaceFirst(".*?//", ""))),
                url,
                before.map(SavedServer::user).orElse(Destination.DEFAULT_USER),
                null,
                null,
                given == null
                        ? before.map(SavedServer::caFile).orElse(null)
                        : Path.of(given).toAbsolutePath().toString());
    }

    private SavedServer withPassword(SavedServer server, Terminal terminal) {
        String password =
                Destination.environmentIsFor(server.url(), terminal) ? terminal.variable("SLUICE_PASSWORD") : null;
        String who = user == null ? terminal.variable("SLUICE_USER") : user;
        if (password == null && !passwordIsInput && !terminal.hasKeyboard()) {
            throw new Misuse("There is no terminal to ask for the password. Add --password-stdin, and pipe it in.");
        }
        if (password == null || passwordIsInput) {
            who = who == null ? terminal.ask("User at " + server.url(), server.user()) : who;
            password = terminal.readSecret("Password of " + who);
        }
        var credentials = new Credentials(Objects.requireNonNullElse(who, server.user()), password);
        AccessToken tokens =
                server.endpoint().call(new Request("POST", Route.to("/login")).json(credentials), AccessToken.class);
        return server.withTokens(tokens.token(), tokens.refreshToken());
    }
}
