package dev.sluice.platform.access;

import dev.sluice.platform.audit.AuditTrail;
import org.apache.commons.lang3.StringUtils;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@AutoConfiguration
class AccessConfiguration {

    /** After the services' own, so that a call which a standby passes on is checked and audited once, by the leader. */
    private static final int LATE = 100;

    @Bean
    AccessCheck accessCheck(ObjectProvider<GrantSource> grants) {
        return new AccessCheck(grants);
    }

    @Bean
    RouteGuard routeGuard(AccessCheck check, AuditTrail trail) {
        return new RouteGuard(check, trail);
    }

    @Bean
    WebMvcConfigurer guardedRoutes(RouteGuard guard) {
        return new WebMvcConfigurer() {
            @Override
            public void addInterceptors(InterceptorRegistry registry) {
                registry.addInterceptor(guard.auditor())
                        .addPathPatterns("/api/**")
                        .order(LATE);
                registry.addInterceptor(guard).addPathPatterns("/api/**").order(LATE + 1);
            }
        };
    }

    @Bean
    @Lazy
    OperationCustomizer documentedNeeds() {
        return (operation, route) -> {
            String needs = "Needs " + Demand.of(route.getMethod()).inWords() + ".";
            return operation.description((StringUtils.defaultString(operation.getDescription()) + " " + needs).strip());
        };
    }
}
