package dev.sluice.gateway.routing;

import static org.springframework.cloud.gateway.server.mvc.handler.GatewayRouterFunctions.route;
import static org.springframework.cloud.gateway.server.mvc.predicate.GatewayRequestPredicates.path;

import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.security.AttemptTokens;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

@Configuration(proxyBeanMethods = false)
class Routes {
    /** The first match wins. */
    @Bean
    RouterFunction<ServerResponse> restRoutes(ServiceClients clients, StreamRoutes streams) {
        return route("streams")
                .GET("/api/v1/runs/{id}/log/tail", streams.to(Service.LOG))
                .GET("/api/v1/events", streams.to(Service.SCHEDULER))
                .build()
                .and(to(clients, Service.LOG, "/api/v1/runs/{id}/log/**", "/api/v1/runs/{id}/properties"))
                .and(to(clients, Service.SCHEDULER, "/api/v1/runs/**", "/api/v1/dispatch"))
                .and(to(clients, Service.SCHEDULER, "/api/v1/executors/**", "/api/v1/pools/**", "/api/v1/queues/**"))
                .and(to(
                        clients,
                        Service.SCHEDULER,
                        "/api/v1/schedules/**",
                        "/api/v1/calendars/**",
                        "/api/v1/backfills/**"))
                .and(to(clients, Service.SCHEDULER, "/api/v1/alerts/**", "/api/v1/imports/**"))
                .and(to(clients, Service.SCHEDULER, "/api/v1/subscriptions/**", "/api/v1/overview", "/api/v1/search"))
                .and(to(clients, Service.SCHEDULER, "/api/v1/logs"))
                .and(to(clients, Service.LOG, "/api/v1/logs/search"))
                .and(to(
                        clients,
                        Service.SCHEDULER,
                        "/api/v1/projects/{project}/events",
                        "/api/v1/approvals",
                        "/api/v1/dependencies"))
                .and(route("connections in use")
                        .POST(
                                "/api/v1/projects/{project}/connections/{name}/{use:test|query}",
                                new Forwarder(
                                        clients.slowlyTo(Service.SCHEDULER).anonymously()))
                        .build())
                .and(to(clients, Service.PROJECT, "/api/v1/projects/**", "/api/v1/jobs", "/api/v1/audit/**"))
                // For executors on other machines, which reach no other port.
                .and(to(clients, Service.PROJECT, AttemptTokens.PATH + "/archive", AttemptTokens.PATH + "/secrets"));
    }

    private static RouterFunction<ServerResponse> to(ServiceClients clients, Service service, String... paths) {
        return route(service.name())
                .route(path(paths), new Forwarder(clients.to(service).anonymously()))
                .build();
    }
}
