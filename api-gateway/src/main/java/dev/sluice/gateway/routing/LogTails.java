package dev.sluice.gateway.routing;

import dev.sluice.gateway.token.Tokens;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.problem.Problems;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.time.Duration;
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

/** Opens live logs with an asynchronous client: the one for other calls would hold a thread for each reader. */
@Component
class LogTails implements HandlerFunction<ServerResponse> {
    private static final List<String> PASSED_ON = List.of(HttpHeaders.ACCEPT, "Last-Event-ID");

    private final List<String> instances;
    private final Problems problems;
    private final Tokens tokens;
    private final OpenStreams streams;

    /** Made on first use, as it loads the trust store and starts a thread. */
    private final SingletonSupplier<HttpClient> http = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(2))
            .build());

    LogTails(Environment settings, Problems problems, Tokens tokens, OpenStreams streams) {
        this.instances = List.of(settings.getProperty(Service.LOG.setting(), String[].class, new String[0]));
        this.problems = problems;
        this.tokens = tokens;
        this.streams = streams;
    }

    @Override
    public ServerResponse handle(ServerRequest request) {
        Visitor reader = Visitor.current();
        String token = tokens.streamStandInFor(reader.identity()).getTokenValue();
        List<HttpRequest> tries = instances.stream()
                .map(instance -> copyFor(instance, request.servletRequest(), token))
                .toList();
        return ServerResponse.ok().build((servletRequest, response) -> {
            streams.watch(StreamRelay.start(servletRequest.startAsync(), () -> openAny(tries), problems), reader);
            return null;
        });
    }

    private static HttpRequest copyFor(String instance, HttpServletRequest request, String token) {
        var copy = HttpRequest.newBuilder(URI.create(instance).resolve(Forwarder.target(request)))
                .header(HttpHeaders.AUTHORIZATION, "Bearer " + token)
                .timeout(Duration.ofSeconds(60));
        PASSED_ON.forEach(
                name -> Stream.ofNullable(request.getHeader(name)).forEach(value -> copy.header(name, value)));
        return copy.build();
    }

    private CompletableFuture<HttpResponse<Publisher<List<ByteBuffer>>>> openAny(List<HttpRequest> tries) {
        CompletableFuture<HttpResponse<Publisher<List<ByteBuffer>>>> reply =
                CompletableFuture.failedFuture(new IllegalStateException(Service.LOG.setting() + " is not set"));
        for (HttpRequest next : tries) {
            reply = reply.exceptionallyCompose(failure -> http.obtain().sendAsync(next, BodyHandlers.ofPublisher()));
        }
        return reply;
    }
}
