package dev.sluice.cli.remote;

import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.contracts.login.Credentials;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which server a command goes to: the one that it names, or that of SLUICE_URL, or the current one. The environment's
 * login goes ahead of a saved one, and neither is sent to an address other than the one it is for.
 */
public final class Destination {
    public static final String DEFAULT_USER = "admin";
    private static final String DEFAULT_URL = "http://127.0.0.1:8081";

    private final Terminal terminal;
    private final ServersFile file;
    private final String url;
    private final @Nullable SavedServer saved;

    /** @param name that of a saved server */
    public Destination(Terminal terminal, @Nullable String name) {
        this.terminal = terminal;
        file = new ServersFile(terminal);
        SavedServers all = file.read();
        if (name != null) {
            saved = all.get(name);
            url = saved.url();
        } else {
            SavedServer current = all.find(all.current()).orElse(null);
            url = Objects.requireNonNullElse(urlOfEnvironment(terminal), current == null ? DEFAULT_URL : current.url());
            saved = ofUser(all);
        }
    }

    public String url() {
        return url;
    }

    public @Nullable SavedServer saved() {
        return saved;
    }

    public Server connect() {
        String trusted = terminal.variable(Trust.VARIABLE);
        return new Server(new Endpoint(url, trusted == null && saved != null ? saved.caFile() : trusted), login());
    }

    /** A header takes no other characters. */
    public static String checkToken(String token, String source) {
        if (!token.strip().matches("[!-~]+")) {
            throw new Misuse(source + " must be the token alone, with no spaces in it.");
        }
        return token.strip();
    }

    /** Whether the environment's login may be sent there. */
    public static boolean environmentIsFor(String url, Terminal terminal) {
        String named = urlOfEnvironment(terminal);
        return named == null || named.equals(url);
    }

    private static @Nullable String urlOfEnvironment(Terminal terminal) {
        String given = terminal.variable("SLUICE_URL");
        return given == null ? null : Endpoint.normalise(given, "SLUICE_URL");
    }

    private @Nullable SavedServer ofUser(SavedServers all) {
        String user = terminal.variable("SLUICE_USER");
        for (SavedServer server : all.at(url)) {
            if (user == null || user.strip().equalsIgnoreCase(server.user())) {
                return server;
            }
        }
        return null;
    }

    private Login login() {
        String token = terminal.variable("SLUICE_TOKEN");
        String password = terminal.variable("SLUICE_PASSWORD");
        String user = terminal.variable("SLUICE_USER");
        if (environmentIsFor(url, terminal) && (token != null || password != null)) {
            String name = Objects.requireNonNullElse(user, saved == null ? DEFAULT_USER : saved.user());
            return new Login.Given(
                    token == null ? null : checkToken(token, "SLUICE_TOKEN"),
                    password == null ? null : new Credentials(name, password));
        }
        if (saved == null || saved.token() == null) {
            throw new Misuse(
                    "You are not logged in to %s%s. Run 'sluice login %s', or set SLUICE_TOKEN, or SLUICE_USER and SLUICE_PASSWORD."
                            .formatted(url, user == null ? "" : " as " + user, url));
        }
        return new Login.Saved(saved, file);
    }
}
