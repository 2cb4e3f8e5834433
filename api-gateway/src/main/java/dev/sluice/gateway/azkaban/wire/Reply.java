package dev.sluice.gateway.azkaban.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;

/** An answer. Its status is 200 unless it says otherwise or there is an {@link Outage}, for errors too: clients read no body under any other. */
@FunctionalInterface
public interface Reply {
    Reply EMPTY = response -> response.setContentLength(0);

    void writeTo(HttpServletResponse response) throws IOException;

    static Reply text(String text) {
        return of("text/plain;charset=UTF-8", text);
    }

    static Reply of(String contentType, String body) {
        return response -> {
            byte[] bytes = body.getBytes(UTF_8);
            response.setContentType(contentType);
            response.setContentLength(bytes.length);
            response.getOutputStream().write(bytes);
        };
    }

    static Reply redirect(String location) {
        return EMPTY.withStatus(HttpServletResponse.SC_FOUND).withHeader(HttpHeaders.LOCATION, location);
    }

    default Reply withStatus(int status) {
        return response -> {
            response.setStatus(status);
            writeTo(response);
        };
    }

    default Reply withHeader(String name, String value) {
        return response -> {
            response.addHeader(name, value);
            writeTo(response);
        };
    }
}
