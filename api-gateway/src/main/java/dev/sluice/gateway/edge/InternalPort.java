package dev.sluice.gateway.edge;

import org.apache.catalina.connector.Connector;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** Plain HTTP on loopback, for services on this machine, which the public port's certificate does not name. */
@Component
@ConditionalOnProperty("sluice.internal-port")
record InternalPort(@Value("${sluice.internal-port}") int port)
        implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {

    @Override
    public void customize(TomcatServletWebServerFactory server) {
        var connector = new Connector();
        connector.setPort(port);
        connector.setProperty("address", "127.0.0.1");
        server.addAdditionalConnectors(connector);
    }
}
