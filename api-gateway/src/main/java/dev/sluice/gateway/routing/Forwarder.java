package dev.sluice.gateway.routing;

import dev.sluice.platform.client.ClientAddress;
import dev.sluice.platform.security.AttemptTokens;
import dev.sluice.platform.security.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.cloud.gateway.server.mvc.config.GatewayMvcProperties;
import org.springframework.cloud.gateway.server.mvc.filter.RemoveHopByHopRequestHeadersFilter;
import org.springframework.cloud.gateway.server.mvc.filter.RemoveHopByHopResponseHeadersFilter;
import org.springframework.cloud.gateway.server.mvc.handler.ProxyExchange;
import org.springframework.cloud.gateway.server.mvc.handler.RestClientProxyExchange;
import org.springframework.http.HttpHeaders;
import org.springframework.web.client.RestClient;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Streams a request to a service and its reply back. The stock handler rebuilds the query from the parsed parameters,
 * which would use up a zip that curl has labelled as a form.
 */
final class Forwarder implements HandlerFunction<ServerResponse> {
    private static final int LARGE_BODY = 1 << 20;
    private static final List<String> FOR_THE_GATEWAY = List.of(
            HttpHeaders.HOST, HttpHeaders.AUTHORIZATION, HttpHeaders.COOKIE, HttpHeaders.EXPECT, ClientAddress.HEADER);

    /** This port lets them through for Azkaban's scripts, but no URI may hold them. */
    private static final Pattern LEFT_UNENCODED = Pattern.compile("[\\[\\]{}\"|^\\\\<>`]|%(?!\\p{XDigit}{2})");

    private final RemoveHopByHopRequestHeadersFilter requestHeaders = new RemoveHopByHopRequestHeadersFilter();
    private final RemoveHopByHopResponseHeadersFilter replyHeaders = new RemoveHopByHopResponseHeadersFilter();
    private final ProxyExchange proxy;

    Forwarder(RestClient service) {
        this.proxy = new RestClientProxyExchange(service, new GatewayMvcProperties());
    }

    /** The path and the query, as they were sent. */
    static String target(HttpServletRequest request) {
        String query = request.getQueryString();
        if (query == null) {
            return request.getRequestURI();
        }
        return request.getRequestURI() + "?"
                + LEFT_UNENCODED
                        .matcher(query)
                        .replaceAll(
                                found -> "%%%02X".formatted((int) found.group().charAt(0)));
    }

    @Override
    public ServerResponse handle(ServerRequest request) {
        HttpHeaders headers = requestHeaders.apply(request.headers().asHttpHeaders(), request);
        FOR_THE_GATEWAY.forEach(headers::remove);
        if (request.path().startsWith(AttemptTokens.PATH)) {
            // The project service checks the executor's proof too.
            headers.set(HttpHeaders.AUTHORIZATION, request.headers().firstHeader(HttpHeaders.AUTHORIZATION));
        } else {
            headers.setBearerAuth(Caller.token());
        }
        if (hasLargeBody(request.servletRequest())) {
            // A service that refuses at once hangs up on the rest of the body, and its reason would be lost.
            headers.set(HttpHeaders.EXPECT, "100-continue");
        }
        return proxy.exchange(proxy.request(request)
                .uri(URI.create(target(request.servletRequest())))
                .headers(headers)
                .responseConsumer((reply, response) ->
                        response.headers().putAll(replyHeaders.apply(reply.getHeaders(), response)))
                .build());
    }

    private static boolean hasLargeBody(HttpServletRequest request) {
        return request.getContentLengthLong() > LARGE_BODY || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
    }
}
