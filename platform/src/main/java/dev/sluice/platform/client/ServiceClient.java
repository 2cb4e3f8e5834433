package dev.sluice.platform.client;

import dev.sluice.platform.security.ServiceTokens;
import java.util.function.Supplier;
import org.springframework.web.client.RestClient;
import org.springframework.web.service.invoker.HttpExchangeAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/**
 * Calls to one service, under one identity or another.
 *
 * <p>Give paths without a host, and names as URI variables, which are encoded in full: {@code
 * uri("/api/v1/runs/{id}/attempts?job={job}", id, job)}. Bodies stream both ways. With {@code retrieve()} an error reply
 * is thrown as the {@code ApiException} that caused it; {@code exchange()} hands it over as it is.
 */
public final class ServiceClient {
    private final RestClient anonymous;
    private final RestClient asService;
    private final HttpExchangeAdapter asCaller;

    ServiceClient(RestClient anonymous, HttpExchangeAdapter asCaller, ServiceTokens tokens) {
        this.anonymous = anonymous;
        this.asService = bearing(anonymous, tokens::current);
        this.asCaller = asCaller;
    }

    /** For {@code /internal}. */
    public RestClient asService() {
        return asService;
    }

    /** For {@code @HttpExchange} interfaces that call with the token of the request that their thread is serving. */
    public HttpServiceProxyFactory.Builder asCaller() {
        return HttpServiceProxyFactory.builderFor(asCaller);
    }

    /** With this user's token, from any thread. */
    public RestClient asUser(String token) {
        return bearing(anonymous, () -> token);
    }

    /** With no token but one that the call itself sets. */
    public RestClient anonymously() {
        return anonymous;
    }

    private static RestClient bearing(RestClient client, Supplier<String> token) {
        return client.mutate()
                .requestInitializer(request -> request.getHeaders().setBearerAuth(token.get()))
                .build();
    }
}
