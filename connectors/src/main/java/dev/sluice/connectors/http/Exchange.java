package dev.sluice.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A request, and what its reply has to be like.
 *
 * @param statuses those that count as success
 * @param contains text that the body must have; may be empty
 * @param outputs for each, a JSON pointer into the body, or {@link #WHOLE_BODY}
 * @param saveTo the file for the body; may be empty
 * @param timeout for all of it
 */
public record Exchange(
        Request request,
        Set<Integer> statuses,
        String contains,
        Map<String, String> outputs,
        String saveTo,
        Duration timeout)
        implements Call {

    public static final String WHOLE_BODY = "body";

    private static final int MOST_BODY_BYTES = 16 << 20;
    private static final int SHOWN_BYTES = 16 << 10;

    @Override
    public List<String> libraries() {
        return List.of();
    }

    @Override
    public String make() throws InterruptedException {
        // The client's own timeout ends with the headers.
        var work = new FutureTask<>(() -> read(request.send(statuses)));
        new Thread(work).start();
        try {
            return Json.of(work.get(timeout.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException e) {
            throw new CallException(
                    "%s gave no whole answer within %s s.".formatted(request, timeout.toMillis() / 1e3));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CallException failure
                    ? failure
                    : CallException.because(request + " failed", e);
        }
    }

    private Map<String, Object> read(HttpResponse<InputStream> reply) throws IOException {
        String answered = request + " answered " + reply.statusCode();
        try (InputStream body = reply.body()) {
            if (!statuses.contains(reply.statusCode())) {
                System.out.println(excerptOf(body));
                throw new CallException(answered + ".");
            }
            System.out.println(answered + ".");
            String text = saveTo.isEmpty() ? textOf(body) : save(body);
            if (!text.contains(contains)) {
                throw new CallException("%s, but without '%s'.".formatted(answered, contains));
            }
            var values = new LinkedHashMap<String, Object>(Map.of("status", reply.statusCode()));
            outputs.forEach((name, pointer) -> Pointers.find(text, pointer).ifPresent(it -> values.put(name, it)));
            return values;
        }
    }

    /** It ends at a space, because half of a secret would not be masked. */
    private static String excerptOf(InputStream body) throws IOException {
        String text = new String(body.readNBytes(SHOWN_BYTES), UTF_8);
        return body.read() < 0 ? text : text.substring(0, text.lastIndexOf(' ') + 1) + "...";
    }

    /** Empty if nothing looks at it. */
    private String textOf(InputStream body) throws IOException {
        if (contains.isEmpty() && outputs.isEmpty()) {
            body.transferTo(OutputStream.nullOutputStream());
            return "";
        }
        byte[] bytes = body.readNBytes(MOST_BODY_BYTES + 1);
        if (bytes.length > MOST_BODY_BYTES) {
            throw new CallException(
                    ("The reply is more than the limit of %d bytes for reading values from it. Fix: keep"
                                    + " it with 'saveTo' alone, and read it in the next job.")
                            .formatted(MOST_BODY_BYTES));
        }
        return new String(bytes, UTF_8);
    }

    /** The file appears only once it is whole. */
    private String save(InputStream body) throws IOException {
        Path file = Path.of(saveTo).toAbsolutePath();
        Path part = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".part");
        Files.createDirectories(part.getParent());
        try {
            System.out.println("Saved " + Files.copy(body, part) + " bytes.");
            Files.move(part, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(part);
        }
        try (InputStream saved = Files.newInputStream(file)) {
            return textOf(saved);
        }
    }
}
