package dev.sluice.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.json.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One call of the API. It can be sent again. */
public final class Request {
    final String method;
    final Route route;
    final Map<String, String> headers = new HashMap<>();
    byte[] body = new byte[0];

    @Nullable
    Upload upload;

    /** @param progress told how many bytes have been sent */
    record Upload(Path file, LongConsumer progress) {}

    public Request(String method, Route route) {
        this.method = method;
        this.route = route;
    }

    public Request json(Object value) {
        return body("application/json", Json.write(value).getBytes(UTF_8));
    }

    public Request body(String type, byte[] bytes) {
        body = bytes;
        return header("Content-Type", type);
    }

    public Request header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    Request file(Path file, LongConsumer progress) {
        upload = new Upload(file, progress);
        return header("Content-Type", "application/octet-stream");
    }
}
