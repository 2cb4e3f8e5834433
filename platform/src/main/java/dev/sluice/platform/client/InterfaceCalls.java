package dev.sluice.platform.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.platform.security.Caller;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import java.net.URI;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.HttpEntities;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.client.RestClientException;
import org.springframework.web.service.invoker.HttpExchangeAdapter;
import org.springframework.web.service.invoker.HttpRequestValues;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Makes the calls of an {@code @HttpExchange} interface, as the caller. Their bodies are JSON, or else a {@link Resource}
 * to send and an {@link InputStream} to receive, so a {@code RestClient} in between would only negotiate in vain.
 */
final class InterfaceCalls implements HttpExchangeAdapter {
    private static final Pattern VARIABLE = Pattern.compile("\\{([^}]+)}");
    private static final URI ROOT = URI.create("/");
    private static final ParameterizedTypeReference<Void> NOTHING = ParameterizedTypeReference.forType(Void.class);

    /** Says what an error reply stands for. */
    interface Errors {
        RuntimeException read(int status, InputStream body) throws IOException;
    }

    private final FailoverHttpClient transport;
    private final JsonMapper json;
    private final Errors errors;

    InterfaceCalls(FailoverHttpClient transport, JsonMapper json, Errors errors) {
        this.transport = transport;
        this.json = json;
        this.errors = errors;
    }

    @Override
    public boolean supportsRequestAttributes() {
        return false;
    }

    @Override
    public void exchange(HttpRequestValues call) {
        read(send(call), NOTHING);
    }

    @Override
    public <T> @Nullable T exchangeForBody(HttpRequestValues call, ParameterizedTypeReference<T> type) {
        return read(send(call), type);
    }

    @Override
    public HttpHeaders exchangeForHeaders(HttpRequestValues call) {
        return exchangeForBodilessEntity(call).getHeaders();
    }

    @Override
    public ResponseEntity<Void> exchangeForBodilessEntity(HttpRequestValues call) {
        return exchangeForEntity(call, NOTHING);
    }

    @Override
    public <T> ResponseEntity<T> exchangeForEntity(HttpRequestValues call, ParameterizedTypeReference<T> type) {
        ClassicHttpResponse reply = send(call);
        var whole = ResponseEntity.status(reply.getCode());
        for (Header header : reply.getHeaders()) {
            whole.header(header.getName(), header.getValue());
        }
        return whole.body(read(reply, type));
    }

    private ClassicHttpResponse send(HttpRequestValues call) {
        var request =
                new HttpUriRequestBase(requireNonNull(call.getHttpMethod()).name(), ROOT);
        request.setPath(VARIABLE.matcher(requireNonNull(call.getUriTemplate()))
                .replaceAll(name ->
                        UriUtils.encode(requireNonNull(call.getUriVariables().get(name.group(1))), UTF_8)));
        request.setConfig(transport.getConfig());
        request.addHeader(HttpHeaders.AUTHORIZATION, "Bearer " + Caller.token());
        call.getHeaders().forEach((name, values) -> values.forEach(value -> request.addHeader(name, value)));
        if (call.getBodyValue() != null) {
            request.setEntity(entityOf(call.getBodyValue()));
        }
        return transport.doExecute(null, request, null);
    }

    private HttpEntity entityOf(Object body) {
        if (body instanceof Resource file) {
            return HttpEntities.create(
                    out -> {
                        try (InputStream content = file.getInputStream()) {
                            content.transferTo(out);
                        }
                    },
                    ContentType.APPLICATION_OCTET_STREAM);
        }
        return new ByteArrayEntity(json.writeValueAsBytes(body), ContentType.APPLICATION_JSON);
    }

    /** Closing a body gives its connection back. */
    @SuppressWarnings("unchecked")
    private <T> @Nullable T read(ClassicHttpResponse reply, ParameterizedTypeReference<T> wanted) {
        Type type = wanted.getType();
        HttpEntity entity = reply.getEntity();
        try {
            InputStream body = entity == null ? InputStream.nullInputStream() : entity.getContent();
            if (reply.getCode() < 400 && type == InputStream.class) {
                return (T) body;
            }
            try (body) {
                if (reply.getCode() >= 400) {
                    throw errors.read(reply.getCode(), body);
                }
                return type == Void.class ? null : json.readValue(body, json.constructType(type));
            }
        } catch (IOException | JacksonException e) {
            throw new RestClientException("A reply cannot be read", e);
        }
    }
}
