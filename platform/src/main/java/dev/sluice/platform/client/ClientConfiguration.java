package dev.sluice.platform.client;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.platform.problem.Problems;
import dev.sluice.platform.security.ServiceTokens;
import dev.sluice.platform.trace.Traces;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import tools.jackson.databind.json.JsonMapper;

@AutoConfiguration
class ClientConfiguration {
    @Bean
    ServiceClients serviceClients(
            Environment settings, JsonMapper json, Problems problems, ServiceTokens tokens, @Nullable Traces traces) {
        return new ServiceClients(settings, json, problems, tokens, traces);
    }

    @Bean
    @ConditionalOnMissingBean
    JWKSource<SecurityContext> gatewayKeys(ServiceClients clients) {
        return new GatewayKeys(clients.to(Service.GATEWAY).anonymously(), Duration.ofMinutes(1));
    }
}
