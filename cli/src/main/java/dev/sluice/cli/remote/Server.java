package dev.sluice.cli.remote;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.terminal.Misuse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A server's REST API, called as one user. Bodies and replies are whatever {@link Json} knows, and a call that fails
 * throws a {@link Refusal}. Threads may share it.
 */
public final class Server {
    private static final int LARGEST_PAGE = 1000;

    private record AnyPage(List<Object> items, @Nullable String next) {}

    private final Endpoint endpoint;
    private final Login login;
    private volatile @Nullable String token;

    Server(Endpoint endpoint, Login login) {
        this.endpoint = endpoint;
        this.login = login;
        this.token = login.token();
    }

    public static Server withToken(Endpoint endpoint, String token) {
        return new Server(endpoint, new Login.Given(token, null));
    }

    public static Server of(SavedServer saved, ServersFile file) {
        return new Server(saved.endpoint(), new Login.Saved(saved, file));
    }

    public String url() {
        return endpoint.url();
    }

    public <T> T get(Route route, Class<T> reply) {
        return call(new Request("GET", route), reply);
    }

    /** Empty if there is no such thing. */
    public <T> Optional<T> find(Route route, Class<T> reply) {
        try {
            return Optional.of(get(route, reply));
        } catch (Refusal refusal) {
            if (refusal.isNotFound()) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    /** For a reply that is an array. */
    public <T> List<T> list(Route route, Class<T> item) {
        return typed(get(route, List.class), item);
    }

    /** For a reply that comes in pages: all of them. */
    public <T> List<T> pages(Route route, Class<T> item) {
        return pages(route, item, Integer.MAX_VALUE);
    }

    public <T> List<T> pages(Route route, Class<T> item, int most) {
        if (most < 1) {
            throw new Misuse("The limit must be 1 or more.");
        }
        var items = new ArrayList<T>();
        String cursor = null;
        do {
            int limit = Math.min(LARGEST_PAGE, most - items.size());
            AnyPage page = get(route.with("limit", limit).with("cursor", cursor), AnyPage.class);
            items.addAll(typed(page.items(), item));
            cursor = page.next();
        } while (cursor != null && items.size() < most);
        return items;
    }

    public <T> T post(Route route, Object body, Class<T> reply) {
        return call(new Request("POST", route).json(body), reply);
    }

    public <T> T put(Route route, Object body, Class<T> reply) {
        return call(new Request("PUT", route).json(body), reply);
    }

    public void delete(Route route) {
        send(new Request("DELETE", route));
    }

    /** Streams a file as the body of a POST, and tells how many bytes have gone. */
    public <T> T upload(Route route, Path file, LongConsumer progress, Class<T> reply) {
        // A stale token would otherwise show only when the whole file had been sent.
        send(new Request("GET", Route.to("/me")));
        return call(new Request("POST", route).file(file, progress), reply);
    }

    /** Saves the reply in a new file, which is left only if it is whole. Returns its size. */
    public long download(Request request, Path file) throws IOException {
        if (Files.exists(file)) {
            throw new IOException("'%s' exists. Name a new file.".formatted(file));
        }
        Files.createFile(file);
        try (InputStream reply = open(request)) {
            return Files.copy(reply, file, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException | Refusal e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    public <T> T call(Request request, Class<T> reply) {
        return endpoint.parse(send(request), reply);
    }

    /** The reply as it came, which may be empty. */
    public byte[] send(Request request) {
        return endpoint.readAll(open(request));
    }

    /** The reply as it arrives. */
    public InputStream open(Request request) {
        String known = token;
        if (known != null) {
            try {
                return endpoint.open(request, known);
            } catch (Refusal refusal) {
                if (!refusal.isUnauthenticated()) {
                    throw refusal;
                }
            }
        }
        try {
            token = login.renew(endpoint);
            return endpoint.open(request, token);
        } catch (Refusal refusal) {
            throw refusal.isUnauthenticated() ? refusal.adding(login.advice()) : refusal;
        }
    }

    /** For a reply from {@link #open} that broke off. */
    public Refusal unreachable(IOException cause) {
        return endpoint.unreachable(cause);
    }

    private static <T> List<T> typed(List<?> items, Class<T> type) {
        var typed = new ArrayList<T>();
        for (Object item : items) {
            typed.add(Json.as(item, type));
        }
        return typed;
    }
}
