package dev.sluice.gateway;

import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

import dev.sluice.gateway.azkaban.wire.Endpoint;
import dev.sluice.platform.security.SecurityConfiguration;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.actuate.autoconfigure.web.server.ConditionalOnManagementPort;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.util.matcher.AndRequestMatcher;
import org.springframework.security.web.util.matcher.NegatedRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;

/** Where the public port departs from the rule that only {@code /api} and {@code /internal} need a token. */
@Configuration(proxyBeanMethods = false)
class PublicAccess {
    /** Azkaban's API has a door of its own. This spares its calls the comparison with every other rule. */
    @Bean
    @Order(SecurityConfiguration.ORDER - 3)
    SecurityFilterChain azkabanCalls() {
        return new DefaultSecurityFilterChain(request -> Endpoint.PATHS.contains(request.getRequestURI()));
    }

    @Bean
    @Order(SecurityConfiguration.ORDER - 2)
    SecurityFilterChain openCalls() {
        return new DefaultSecurityFilterChain(new OrRequestMatcher(
                pathPattern("/api/v1/login/**"),
                pathPattern("/api/v1/openapi.json"),
                pathPattern("/api/v1/asyncapi.json")));
    }

    /** All but the probes is for admins. A scraper that has no token gets a port of its own through {@code management.server.port}. */
    @Bean
    @Order(SecurityConfiguration.ORDER - 1)
    @ConditionalOnManagementPort(ManagementPortType.SAME)
    SecurityFilterChain actuator(@Qualifier("userCalls") SecurityFilterChain userCalls) {
        return new DefaultSecurityFilterChain(
                new AndRequestMatcher(
                        pathPattern("/actuator/**"), new NegatedRequestMatcher(pathPattern("/actuator/health/**"))),
                userCalls.getFilters());
    }
}
