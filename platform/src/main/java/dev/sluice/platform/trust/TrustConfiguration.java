package dev.sluice.platform.trust;

import dev.sluice.platform.security.AttemptTokens;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@AutoConfiguration
class TrustConfiguration {

    @Bean
    WebMvcConfigurer callerCheck(Environment settings) {
        return new WebMvcConfigurer() {
            @Override
            public void addInterceptors(InterceptorRegistry registry) {
                registry.addInterceptor(new CallerCheck(settings.getRequiredProperty("spring.application.name")))
                        .addPathPatterns("/internal/**")
                        .excludePathPatterns(AttemptTokens.PATH + "/**")
                        .order(Ordered.HIGHEST_PRECEDENCE);
            }
        };
    }
}
