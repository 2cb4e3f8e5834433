package dev.sluice.platform.security;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.contracts.access.Permission;
import dev.sluice.platform.problem.Problems;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.tomcat.util.buf.EncodedSolidusHandling;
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
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.CacheControlHeadersWriter;
import org.springframework.security.web.header.writers.HstsHeaderWriter;
import org.springframework.security.web.header.writers.XContentTypeOptionsHeaderWriter;
import org.springframework.security.web.header.writers.XXssProtectionHeaderWriter;
import org.springframework.security.web.header.writers.frameoptions.XFrameOptionsHeaderWriter;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;

/**
 * Guards {@code /api} and {@code /internal}. Paths outside them, such as the probes and the metrics, need no token. A
 * service opens a path under {@code /api} with a chain of its own, ordered before {@link #ORDER}.
 */
@AutoConfiguration(before = {ManagementWebSecurityAutoConfiguration.class, ServletWebSecurityAutoConfiguration.class})
public class SecurityConfiguration {
    public static final int ORDER = 100;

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
    SecurityFilterChain userCalls(UserCheck users, Problems problems) {
        return chain("/api/**", new BearerGuard(users::check, SecurityConfiguration::isOpenToUser, problems));
    }

    /** What a user may do under {@code /api} is for each route to say. The gateway's metrics are for admins. */
    private static boolean isOpenToUser(Authentication caller, HttpServletRequest request) {
        return caller instanceof UserAuthentication user
                && (request.getRequestURI().startsWith("/api/")
                        || user.identity().hasGlobally(Permission.ADMIN));
    }

    @Bean
    @Lazy
    AttemptTokens attemptTokens(ServiceTokens own) {
        return new AttemptTokens(own);
    }

    @Bean
    @Order(ORDER + 1)
    SecurityFilterChain attemptCalls(ObjectProvider<AttemptTokens> tokens, Problems problems) {
        return chain(
                AttemptTokens.PATH + "/**",
                new BearerGuard(token -> tokens.getObject().check(token), (caller, request) -> true, problems));
    }

    @Bean
    @Order(ORDER + 2)
    SecurityFilterChain serviceCalls(ServiceTokens own, Problems problems) {
        var tokens = new TokenCheck<>(
                NimbusJwtDecoder.withSecretKey(own.key()).build(),
                ServiceTokens.ISSUER,
                ServiceTokens.AUDIENCE,
                jwt -> new JwtAuthenticationToken(jwt, List.of()));
        return chain("/internal/**", new BearerGuard(tokens::check, (caller, request) -> true, problems));
    }

    private static SecurityFilterChain chain(String paths, BearerGuard guard) {
        var headers = new HeaderWriterFilter(List.of(
                new XContentTypeOptionsHeaderWriter(),
                new XXssProtectionHeaderWriter(),
                new CacheControlHeadersWriter(),
                new HstsHeaderWriter(),
                new XFrameOptionsHeaderWriter()));
        return new DefaultSecurityFilterChain(PathPatternRequestMatcher.pathPattern(paths), headers, guard);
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
        firewall.setAllowedHeaderNames(asciiOr(StrictHttpFirewall.ALLOWED_HEADER_NAMES));
        firewall.setAllowedHeaderValues(asciiOr(StrictHttpFirewall.ALLOWED_HEADER_VALUES));
        firewall.setAllowedParameterNames(asciiOr(StrictHttpFirewall.ALLOWED_PARAMETER_NAMES));
        return firewall;
    }

    /** Each stock rule allows printable ASCII, but would run a pattern over a whole token to find that out. */
    private static Predicate<String> asciiOr(Predicate<String> stockRule) {
        return text -> StringUtils.isAsciiPrintable(text) || stockRule.test(text);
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
