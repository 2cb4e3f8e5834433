package dev.sluice.gateway.routing;

import static java.util.stream.Collectors.toCollection;

import dev.sluice.gateway.token.Tokens;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.problem.Problems;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow.Publisher;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** Opens live logs and events with an asynchronous client: the one for other calls would hold a thread for each reader. */
@Component
class StreamRoutes {
    private static final List<String> PASSED_ON = List.of(HttpHeaders.ACCEPT, "Last-Event-ID");

    private final Environment settings;
    private final ServiceClients clients;
    private final Problems problems;
    private final Tokens tokens;
    private final OpenStreams streams;

    /** Made on first use, as it loads the trust store and starts a thread. */
    private final SingletonSupplier<HttpClient> http = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(2))
            .build());

    StreamRoutes(Environment settings, ServiceClients clients, Problems problems, Tokens tokens, OpenStreams streams) {
        this.settings = settings;
        this.clients = clients;
        this.problems = problems;
        this.tokens = tokens;
        this.streams = streams;
    }

    HandlerFunction<ServerResponse> to(Service service) {
        List<String> instances = List.of(settings.getProperty(service.setting(), String[].class, new String[0]));
        return request -> open(request, service, instances);
    }

    private ServerResponse open(ServerRequest request, Service service, List<String> instances) {
        Visitor reader = Visitor.current();
        streams.checkRoomFor(reader);
        String token = tokens.streamStandInFor(reader.identity()).getTokenValue();
        List<HttpRequest> tries = instances.stream()
                .map(instance -> copyFor(instance, request.servletRequest(), token))
                .collect(toCollection(ArrayList::new));
        // So that the streams are spread, and an instance that hangs does not get them all.
        Collections.shuffle(tries);
        return ServerResponse.ok().build((servletRequest, response) -> {
            streams.watch(
                    StreamRelay.start(servletRequest.startAsync(), () -> openAny(service, tries), problems), reader);
            return null;
        });
    }

    private static HttpRequest copyFor(String instance, HttpServletRequest request, String token) {
        var copy = HttpRequest.newBuilder(URI.create(instance).resolve(Forwarder.target(request)))
                .header(HttpHeaders.AUTHORIZATION, "Bearer " + token)
                .timeout(Duration.ofSeconds(15));
        PASSED_ON.forEach(
                name -> Stream.ofNullable(request.getHeader(name)).forEach(value -> copy.header(name, value)));
        return copy.build();
    }

    private CompletableFuture<HttpResponse<Publisher<List<ByteBuffer>>>> openAny(
            Service service, List<HttpRequest> tries) {
        CompletableFuture<HttpResponse<Publisher<List<ByteBuffer>>>> reply =
                CompletableFuture.failedFuture(new IllegalStateException(service.setting() + " is not set"));
        for (HttpRequest next : tries) {
            reply = reply.exceptionallyCompose(failure ->
                    clients.unlessFrozen(next.uri(), () -> http.obtain().sendAsync(next, BodyHandlers.ofPublisher())));
        }
        return reply;
    }
}
