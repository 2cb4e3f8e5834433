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
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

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
        return clients.to(service)
                .asCaller()
                .httpRequestValuesProcessor((method, parameters, arguments, call) ->
                        Need.current().ifPresent(permission -> call.addHeader(Needs.ALSO, permission.name())))
                .proxyFactoryCustomizer(
                        (proxy, type) -> proxy.addAdvice(0, (MethodInterceptor) RestConfiguration::inAzkabansWords))
                .build()
                .createClient(api);
    }

    private static @Nullable Object inAzkabansWords(MethodInvocation call) throws Throwable {
        try {
            return call.proceed();
        } catch (ApiException refusal) {
            throw Need.inAzkabansWords(Outage.noting(refusal));
        }
    }
}
