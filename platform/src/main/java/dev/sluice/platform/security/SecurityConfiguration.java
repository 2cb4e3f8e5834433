package dev.sluice.platform.security;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.contracts.access.Permission;
import dev.sluice.platform.problem.Problems;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.Function;
import org.apache.tomcat.util.buf.EncodedSolidusHandling;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration;
import org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authorization.AuthenticatedAuthorizationManager;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.util.StringUtils;

/**
 * Guards {@code /api} and {@code /internal}. Paths outside them, such as the probes and the metrics, need no token. A
 * service opens a path under {@code /api} with a chain of its own, ordered before {@link #ORDER}.
 */
@AutoConfiguration(before = {ManagementWebSecurityAutoConfiguration.class, ServletWebSecurityAutoConfiguration.class})
public class SecurityConfiguration {
    public static final int ORDER = 100;

    private static final String BEARER = "Bearer ";

    @Bean
    ServiceTokens serviceTokens(Environment settings) {
        return new ServiceTokens(
                settings.getRequiredProperty("spring.application.name"),
                settings.getProperty("sluice.service-secret", ""));
    }

    @Bean
    @ConditionalOnMissingBean
    UserCheck userCheck(JWKSource<SecurityContext> keys) {
        return UserTokens.checkedWith(keys);
    }

    @Bean
    @Order(ORDER)
    SecurityFilterChain userCalls(HttpSecurity http, UserCheck users, Problems problems) {
        return guard(http.securityMatcher("/api/**"), users::check, userAccess(), problems);
    }

    /** What a user may do under {@code /api} is for each route to say. The gateway's metrics are for admins. */
    private static AuthorizationManager<RequestAuthorizationContext> userAccess() {
        return (caller, call) -> new AuthorizationDecision(caller.get() instanceof UserAuthentication user
                && (call.getRequest().getRequestURI().startsWith("/api/")
                        || user.identity().hasGlobally(Permission.ADMIN)));
    }

    @Bean
    @Lazy
    AttemptTokens attemptTokens(ServiceTokens own) {
        return new AttemptTokens(own);
    }

    @Bean
    @Order(ORDER + 1)
    SecurityFilterChain attemptCalls(HttpSecurity http, ObjectProvider<AttemptTokens> tokens, Problems problems) {
        return guard(
                http.securityMatcher(AttemptTokens.PATH + "/**"),
                token -> tokens.getObject().check(token),
                AuthenticatedAuthorizationManager.authenticated(),
                problems);
    }

    @Bean
    @Order(ORDER + 2)
    SecurityFilterChain serviceCalls(HttpSecurity http, ServiceTokens own, Problems problems) {
        var tokens = new TokenCheck<>(
                NimbusJwtDecoder.withSecretKey(own.key()).build(),
                ServiceTokens.ISSUER,
                ServiceTokens.AUDIENCE,
                jwt -> new JwtAuthenticationToken(jwt, List.of()));
        return guard(
                http.securityMatcher("/internal/**"),
                tokens::check,
                AuthenticatedAuthorizationManager.authenticated(),
                problems);
    }

    private static SecurityFilterChain guard(
            HttpSecurity http,
            Function<String, Authentication> check,
            AuthorizationManager<RequestAuthorizationContext> access,
            Problems problems) {
        var refusals = new Refusals(problems);
        AuthenticationManager tokens = bearer -> check.apply(((BearerTokenAuthenticationToken) bearer).getToken());
        return http.authorizeHttpRequests(requests -> requests
                        // The end of a stream, which was checked when it began.
                        .dispatcherTypeMatchers(DispatcherType.ASYNC)
                        .permitAll()
                        .anyRequest()
                        .access(access))
                .oauth2ResourceServer(server -> server.authenticationManagerResolver(request -> tokens)
                        .bearerTokenResolver(SecurityConfiguration::bearerToken)
                        .authenticationEntryPoint(refusals)
                        .accessDeniedHandler(refusals))
                .exceptionHandling(
                        errors -> errors.authenticationEntryPoint(refusals).accessDeniedHandler(refusals))
                .sessionManagement(AbstractHttpConfigurer::disable)
                // No cookie is ever accepted, so there is nothing for another site to ride on.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .build();
    }

    /** The stock resolver runs a pattern over the whole token, which costs more than the cached check that follows. */
    private static @Nullable String bearerToken(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return StringUtils.startsWithIgnoreCase(header, BEARER) && header.length() > BEARER.length()
                ? header.substring(BEARER.length())
                : null;
    }

    /** Names in paths may hold any character. Rules and handlers both match whole encoded segments, so none can slip by. */
    @Bean
    HttpFirewall firewall() {
        var firewall = new StrictHttpFirewall();
        firewall.setAllowSemicolon(true);
        firewall.setAllowBackSlash(true);
        firewall.setAllowUrlEncodedPercent(true);
        firewall.setAllowUrlEncodedPeriod(true);
        firewall.setAllowUrlEncodedSlash(true);
        return firewall;
    }

    /** They would wrap every filter of every request. */
    @Bean
    SecurityObservationSettings noSecurityObservations() {
        return SecurityObservationSettings.noObservations();
    }

    @Bean
    TomcatConnectorCustomizer encodedSlashes() {
        return connector -> {
            connector.setEncodedSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
            connector.setEncodedReverseSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
        };
    }
}
