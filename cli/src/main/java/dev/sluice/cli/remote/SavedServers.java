package dev.sluice.cli.remote;

import dev.sluice.cli.terminal.Misuse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** @param current the name of the one that commands go to unless told otherwise */
public record SavedServers(@Nullable String current, List<SavedServer> servers) {

    public SavedServers {
        servers = List.copyOf(servers);
    }

    public Optional<SavedServer> find(@Nullable String name) {
        for (SavedServer server : servers) {
            if (server.name().equals(name)) {
                return Optional.of(server);
            }
        }
        return Optional.empty();
    }

    public SavedServer get(String name) {
        return find(name)
                .orElseThrow(() -> new Misuse(
                        "No server is saved as '%s'. 'sluice servers' lists them, and 'sluice login URL --name NAME' adds one."
                                .formatted(name)));
    }

    /** Those at that address, the current one first. */
    public List<SavedServer> at(String url) {
        var found = new ArrayList<SavedServer>();
        for (SavedServer server : servers) {
            if (server.url().equals(url)) {
                found.add(server.name().equals(current) ? 0 : found.size(), server);
            }
        }
        return found;
    }

    public SavedServers using(String name) {
        return new SavedServers(get(name).name(), servers);
    }

    /** In place of any of that name. */
    public SavedServers with(SavedServer server) {
        var all = new ArrayList<>(servers);
        find(server.name()).ifPresentOrElse(old -> all.set(all.indexOf(old), server), () -> all.add(server));
        return new SavedServers(current, all);
    }

    /** No other becomes current by itself: the next command would go where the user did not send it. */
    public SavedServers without(String name) {
        return new SavedServers(
                name.equals(current) ? null : current,
                servers.stream().filter(server -> !server.name().equals(name)).toList());
    }
}
