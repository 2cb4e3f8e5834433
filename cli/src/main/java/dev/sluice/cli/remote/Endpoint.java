package dev.sluice.cli.remote;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * HTTP to one address. It is spoken through {@link HttpURLConnection}, which is ready in a fraction of the time that
 * {@link HttpClient} needs. A redirect is never followed, so a token goes nowhere else.
 */
public final class Endpoint {
    private static final Pattern URL =
            Pattern.compile("(?i)(https?://(?:[\\w.-]+|\\[[\\w:.]+])(?::(\\d{1,5}))?)((?:/[\\w.~-]+)*)/*");
    private static final Duration TO_CONNECT = Duration.ofSeconds(10);
    private static final Duration TO_ANSWER = Duration.ofMinutes(1);
    /** The server checks all of a project, and takes a tenth of a second for each password in a file of users. */
    private static final Duration TO_TAKE_A_FILE = Duration.ofMinutes(30);

    static {
        // Or else a POST whose reply was lost is sent again unasked.
        System.setProperty("sun.net.http.retryPost", "false");
    }

    private final String url;
    private final @Nullable String trusted;

    /** @param trusted a PEM file of certificates, to be trusted in place of Java's */
    public Endpoint(String url, @Nullable String trusted) {
        this.url = url;
        this.trusted = trusted;
    }

    /** @param source where the address came from, for the message if it is none */
    public static String normalise(String address, String source) {
        Matcher parts = URL.matcher(address.strip());
        if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > 65535)) {
            throw new Misuse(source + " must be an address like http://127.0.0.1:8081.");
        }
        return parts.group(1).toLowerCase(Locale.ROOT) + parts.group(3);
    }

    public String url() {
        return url;
    }

    /** A call that needs no login. */
    public <T> T call(Request request, Class<T> reply) {
        return parse(readAll(open(request, null)), reply);
    }

    <T> T parse(byte[] body, Class<T> reply) {
        try {
            return Json.read(body, reply);
        } catch (IllegalArgumentException e) {
            throw Refusal.foreign(url, 200, e);
        }
    }

    byte[] readAll(InputStream body) {
        try (body) {
            return body.readAllBytes();
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** The body of a good reply. Any other is a {@link Refusal}. */
    InputStream open(Request request, @Nullable String token) {
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        URI address = URI.create(url + "/api/v1" + request.route.target());
        try {
            return request.method.equals("PATCH") ? patch(address, request) : exchange(address, request);
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    Refusal unreachable(IOException e) {
        if (e instanceof SSLHandshakeException) {
            return new Refusal(
                    495,
                    "The certificate of %s is not accepted (%s). Use a name that it is for, and set %s to it or its issuer's."
                            .formatted(url, e.getMessage(), Trust.VARIABLE),
                    e);
        }
        String cause = e instanceof UnknownHostException ? "no such host" : e.getMessage();
        String advice = e instanceof ConnectException || e instanceof UnknownHostException
                ? "Start the server, or name another with SLUICE_URL or 'sluice servers use'."
                : "The request may have taken effect.";
        return new Refusal(503, "No answer from %s (%s). %s".formatted(url, cause, advice), e);
    }

    private InputStream exchange(URI address, Request request) throws IOException {
        var http = (HttpURLConnection) address.toURL().openConnection();
        if (trusted != null && http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(Trust.of(trusted).getSocketFactory());
        }
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout((int) TO_CONNECT.toMillis());
        http.setReadTimeout((int) (request.upload == null ? TO_ANSWER : TO_TAKE_A_FILE).toMillis());
        http.setRequestMethod(request.method);
        http.setRequestProperty("Accept", "*/*");
        http.setRequestProperty("Content-Type", "application/json");
        for (Map.Entry<String, String> header : request.headers.entrySet()) {
            http.setRequestProperty(header.getKey(), header.getValue());
        }
        if (request.upload != null) {
            stream(request.upload, http);
        } else if (request.body.length > 0 || request.method.startsWith("P")) {
            http.setDoOutput(true);
            http.getOutputStream().write(request.body);
        }
        int status = http.getResponseCode();
        return status < 400
                ? accept(status, new WholeBody(http.getInputStream(), http.getContentLengthLong()))
                : accept(status, http.getErrorStream());
    }

    private void stream(Request.Upload upload, HttpURLConnection http) throws IOException {
        long size = Files.size(upload.file());
        http.setDoOutput(true);
        http.setFixedLengthStreamingMode(size);
        OutputStream out = http.getOutputStream();
        try (InputStream file = Files.newInputStream(upload.file())) {
            byte[] buffer = new byte[1 << 16];
            long sent = 0;
            for (int length = file.read(buffer); length > 0; length = file.read(buffer)) {
                out.write(buffer, 0, length);
                sent += length;
                upload.progress().accept(sent);
            }
        } catch (IOException e) {
            // A server that refuses a body without reading it hangs up, and its reply cannot be had.
            http.disconnect();
            throw new Refusal(
                    413,
                    ("The upload of %s to %s broke off, and had no effect. Either it is over the server's sluice.limits.archive-size"
                                    + " or a proxy's limit, or the connection was lost.")
                            .formatted(Text.size(size), url),
                    e);
        }
        out.close();
    }

    /** The one method that {@link HttpURLConnection} refuses to send. */
    private InputStream patch(URI address, Request request) throws IOException {
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TO_CONNECT);
        if (trusted != null) {
            client.sslContext(Trust.of(trusted));
        }
        var patch = HttpRequest.newBuilder(address)
                .timeout(TO_ANSWER)
                .method(request.method, BodyPublishers.ofByteArray(request.body));
        request.headers.forEach(patch::header);
        try {
            HttpResponse<InputStream> reply = client.build().send(patch.build(), BodyHandlers.ofInputStream());
            return accept(reply.statusCode(), reply.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private InputStream accept(int status, @Nullable InputStream body) {
        InputStream content = body == null ? InputStream.nullInputStream() : body;
        if (status / 100 != 2) {
            throw Refusal.of(url, status, readAll(content));
        }
        return content;
    }
}
