package dev.sluice.gateway.webui;

import static org.springframework.cloud.gateway.server.mvc.predicate.GatewayRequestPredicates.path;
import static org.springframework.web.servlet.function.RequestPredicates.GET;

import java.time.Duration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnResource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.servlet.resource.EncodedResourceResolver;

/** A gateway built without the UI's files shows browsers the plain pages that scripts get. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnResource(resources = "classpath:" + UiRoutes.PAGE)
class UiRoutes implements WebMvcConfigurer {
    static final String PAGE = "web-ui/index.html";

    private static final String ASSETS = "/ui/assets/**";

    @Bean
    RouterFunction<ServerResponse> uiPages() {
        return RouterFunctions.route(GET("/ui/**").and(path(ASSETS).negate()), new UiPage(new ClassPathResource(PAGE)));
    }

    @Bean
    IntoUi intoUi() {
        return new IntoUi();
    }

    /** An asset's name holds the hash of its content, so it never changes. */
    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler(ASSETS)
                .addResourceLocations("classpath:web-ui/assets/")
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable())
                .resourceChain(false)
                .addResolver(new EncodedResourceResolver());
    }
}
