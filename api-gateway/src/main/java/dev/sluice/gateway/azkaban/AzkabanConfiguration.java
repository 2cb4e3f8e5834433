package dev.sluice.gateway.azkaban;

import dev.sluice.gateway.azkaban.login.Door;
import dev.sluice.gateway.azkaban.wire.Endpoint;
import dev.sluice.gateway.azkaban.wire.RequestReader;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class AzkabanConfiguration {

    @Bean
    ServletRegistrationBean<AzkabanServlet> azkabanServlet(RequestReader reader, CallRegistry calls, Door door) {
        // To a servlet container the root alone is "", and "/" is every path that nobody else takes.
        String[] paths = Endpoint.PATHS.stream()
                .map(path -> path.equals("/") ? "" : path)
                .toArray(String[]::new);
        return new ServletRegistrationBean<>(new AzkabanServlet(reader, calls, door), paths);
    }
}
