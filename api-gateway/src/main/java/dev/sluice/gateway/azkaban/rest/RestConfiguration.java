package dev.sluice.gateway.azkaban.rest;

import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Outage;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.problem.ApiException;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

@Configuration(proxyBeanMethods = false)
class RestConfiguration {
    private final ServiceClients clients;

    RestConfiguration(ServiceClients clients) {
        this.clients = clients;
    }

    @Bean
    ProjectApi projectApi() {
        return client(Service.PROJECT, ProjectApi.class);
    }

    @Bean
    RunApi runApi() {
        return client(Service.SCHEDULER, RunApi.class);
    }

    @Bean
    ScheduleApi scheduleApi() {
        return client(Service.SCHEDULER, ScheduleApi.class);
    }

    @Bean
    LogApi logApi() {
        return client(Service.LOG, LogApi.class);
    }

    private <T> T client(Service service, Class<T> api) {
        RestClient rest = clients.to(service)
                .asCaller()
                .mutate()
                .requestInitializer(call ->
                        Need.current().ifPresent(permission -> call.getHeaders().set(Needs.ALSO, permission.name())))
                .build();
        var reworded = new ProxyFactory(api, (MethodInterceptor) RestConfiguration::inAzkabansWords);
        reworded.setTarget(HttpServiceProxyFactory.builderFor(RestClientAdapter.create(rest))
                .build()
                .createClient(api));
        return api.cast(reworded.getProxy());
    }

    private static @Nullable Object inAzkabansWords(MethodInvocation call) throws Throwable {
        try {
            return call.proceed();
        } catch (ApiException refusal) {
            throw Need.inAzkabansWords(Outage.noting(refusal));
        }
    }
}
