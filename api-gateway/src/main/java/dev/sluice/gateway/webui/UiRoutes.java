package dev.sluice.gateway.webui;

import static org.springframework.cloud.gateway.server.mvc.predicate.GatewayRequestPredicates.path;
import static org.springframework.web.servlet.function.RequestPredicates.GET;

import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnResource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.servlet.resource.EncodedResourceResolver;

/** A gateway built without the UI's files shows browsers the plain pages that scripts get. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnResource(resources = "classpath:" + UiRoutes.PAGE)
class UiRoutes implements WebMvcConfigurer {
    static final String PAGE = "web-ui/index.html";

    private static final String ASSETS = "/ui/assets/**";

    /** Router functions are asked before controllers, so these come before Azkaban's calls on the same paths. */
    @Bean
    RouterFunction<ServerResponse> uiPages() {
        var azkabanPages = path("/", "/index", "/manager", "/executor", "/schedule", "/flowtrigger", "/history");
        return RouterFunctions.route()
                .route(GET("/ui/**").and(path(ASSETS).negate()), new UiPage(new ClassPathResource(PAGE)))
                .GET(azkabanPages.and(UiRoutes::isVisitByBrowser), UiRoutes::redirectIntoUi)
                .build();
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

    /** Java's own HTTP client asks for {@code text/html} too, but only a browser names XHTML. */
    private static boolean isVisitByBrowser(ServerRequest request) {
        String accepted = Objects.toString(request.headers().firstHeader(HttpHeaders.ACCEPT), "");
        return accepted.contains(MediaType.APPLICATION_XHTML_XML_VALUE)
                && Stream.of("ajax", "logout", "delete", "download").noneMatch(request.params()::containsKey);
    }

    /** The UI knows its own addresses, and finds the page that Azkaban's path and query stand for. */
    private static ServerResponse redirectIntoUi(ServerRequest request) {
        String query = request.servletRequest().getQueryString();
        return ServerResponse.status(HttpStatus.FOUND)
                .header(HttpHeaders.LOCATION, "/ui" + request.path() + (query == null ? "" : "?" + query))
                .build();
    }
}
