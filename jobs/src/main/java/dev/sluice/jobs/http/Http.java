package dev.sluice.jobs.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.http.Probe;
import dev.sluice.connectors.http.Request;
import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.ConnectionKind;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The kind of connection for a web server. */
public final class Http implements ConnectionKind {
    static final String KIND = "http";

    private static final String AUTHORIZATION = "Authorization";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Launch test(JobContext job, Connection connection) throws IOException {
        URI url = Urls.within(connection, "");
        return ChildJvm.launch(job, new Probe(new Request("GET", url, headers(url, connection, Map.of()), null)));
    }

    /** The job's own go over the connection's. */
    static Map<String, String> headers(URI url, @Nullable Connection connection, Map<String, String> own) {
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        if (url.getUserInfo() != null) {
            headers.put(AUTHORIZATION, basic(url.getUserInfo()));
        }
        if (connection != null) {
            if (!connection.get("token", "").isBlank()) {
                headers.put(
                        AUTHORIZATION, "Bearer " + connection.require("token").strip());
            } else if (!connection.get("user", "").isEmpty()) {
                headers.put(AUTHORIZATION, basic(connection.require("user") + ":" + connection.get("password", "")));
            }
            headers.putAll(connection.withPrefix("header."));
        }
        headers.putAll(own);
        headers.replaceAll(Http::checked);
        return headers;
    }

    private static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    private static String checked(String name, String value) {
        if (!StringUtils.isAsciiPrintable(value.strip())) {
            throw new JobException(
                    "The header '%s' has a line end, or a character that is not ASCII".formatted(name),
                    "send that value in the url or the body");
        }
        return value.strip();
    }
}
