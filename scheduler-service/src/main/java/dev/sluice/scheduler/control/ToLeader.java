package dev.sluice.scheduler.control;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClient;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.lease.Lease;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.submit.IdempotencyKey;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Hands each call that is {@link LeaderOnly} on to the leader, as it is, unless this is the leader. */
@Component
final class ToLeader implements HandlerInterceptor, WebMvcConfigurer {
    private static final String FORWARDED = "Sluice-Forwarded";
    private static final List<String> REQUEST_HEADERS =
            List.of(HttpHeaders.AUTHORIZATION, HttpHeaders.CONTENT_TYPE, IdempotencyKey.HEADER, Needs.ALSO);
    private static final List<String> REPLY_HEADERS = List.of(HttpHeaders.CONTENT_TYPE, HttpHeaders.LOCATION);
    private static final Duration ELECTION = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(50);

    private final RunLoop loop;
    private final Lease lease;
    private final ServiceClients clients;

    ToLeader(RunLoop loop, Lease lease, ServiceClients clients) {
        this.loop = loop;
        this.lease = lease;
        this.clients = clients;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws InterruptedException {
        LeaderOnly mark = loop.isLeading() ? null : markOf(handler);
        if (mark == null) {
            return true;
        }
        boolean mayForward = request.getHeader(FORWARDED) == null;
        for (long waited = 0; waited < ELECTION.toMillis(); waited += POLL.toMillis()) {
            Optional<String> leader = lease.holder();
            if (loop.isLeading()) {
                return true;
            }
            if (leader.isPresent() && mayForward) {
                forward(request, response, clients.at(Service.SCHEDULER, leader.get(), mark.slow()));
                return false;
            }
            Thread.sleep(POLL.toMillis());
        }
        throw new ApiException(ErrorCode.UNAVAILABLE, "No scheduler is leading just now. Try again shortly.");
    }

    private static @Nullable LeaderOnly markOf(Object handler) {
        if (!(handler instanceof HandlerMethod method)) {
            return null;
        }
        LeaderOnly own = method.getMethodAnnotation(LeaderOnly.class);
        return own == null ? method.getBeanType().getAnnotation(LeaderOnly.class) : own;
    }

    private void forward(HttpServletRequest request, HttpServletResponse response, ServiceClient leader) {
        String query = request.getQueryString() == null ? "" : "?" + request.getQueryString();
        leader.anonymously()
                .method(HttpMethod.valueOf(request.getMethod()))
                .uri(URI.create(request.getRequestURI() + query))
                .headers(headers -> {
                    headers.set(FORWARDED, "true");
                    REQUEST_HEADERS.stream()
                            .filter(name -> request.getHeader(name) != null)
                            .forEach(name -> headers.set(name, request.getHeader(name)));
                })
                .body(body -> request.getInputStream().transferTo(body))
                .exchange((sent, reply) -> {
                    response.setStatus(reply.getStatusCode().value());
                    REPLY_HEADERS.forEach(name ->
                            reply.getHeaders().getOrEmpty(name).forEach(value -> response.setHeader(name, value)));
                    return reply.getBody().transferTo(response.getOutputStream());
                });
    }
}
