package dev.sluice.connectors.http;

import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Set;

/** The test of an {@code http} connection. An API's base address often has no page, so a 404 passes. */
public record Probe(Request request) implements Call {

    @Override
    public List<String> libraries() {
        return List.of();
    }

    @Override
    public String make() throws InterruptedException {
        int status;
        try {
            status = request.send(Set.of()).statusCode();
        } catch (IOException e) {
            throw CallException.because(request + " failed", e);
        }
        String answered = request + " answered " + status;
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            throw new CallException(answered + ", so it does not accept the credentials.");
        } else if (status >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
            throw new CallException(answered + ".");
        }
        boolean proven = status < HttpURLConnection.HTTP_MULT_CHOICE;
        return Json.message(answered + (proven ? "." : ", which says nothing about the credentials."));
    }
}
