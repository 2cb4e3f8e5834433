package dev.sluice.gateway.user;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.sluice.embedded.TestServers;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.util.HashMap;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.security.core.token.Sha512DigestUtils;

class FirstAdminTest extends GatewayScenario {
    @Test
    void aNewInstallationWithNoPasswordShowsOneOnceAndTrustsNoOthersTokens() {
        var shown = new ListAppender<ILoggingEvent>();
        shown.start();
        ((Logger) LoggerFactory.getLogger(FirstAdmin.class)).addAppender(shown);
        var settings = new HashMap<>(SETTINGS);
        settings.putAll(TestServers.freshDatabase("new_gateway").springProperties());
        settings.put("sluice.admin-password", "");

        try (var fresh = Gateway.start(settings)) {
            fresh.context().getBean(FirstAdmin.class).afterPropertiesSet();

            assertThat(shown.list).hasSize(1);
            String password = (String) shown.list.get(0).getArgumentArray()[1];
            assertThat(fresh.logIn("admin", password).status()).isEqualTo(200);
            assertThat(fresh.withToken(TOKEN).get("/api/v1/runs").status()).isEqualTo(401);
        }
    }

    @Test
    void theAdminAndTheSessionsOfTheFirstSchemaCarryOver() {
        Map<String, String> database = TestServers.freshDatabase("old_gateway").springProperties();
        var source = new DriverManagerDataSource(
                database.get("spring.datasource.url"),
                database.get("spring.datasource.username"),
                database.get("spring.datasource.password"));
        Flyway.configure()
                .dataSource(source)
                .locations("db/gateway")
                .target("1")
                .load()
                .migrate();
        var old = JdbcClient.create(source);
        old.sql("insert into users values ('admin', ?)")
                .param(Passwords.hash("from before"))
                .update();
        old.sql("insert into sessions values (?, 'admin')")
                .param(Sha512DigestUtils.shaHex("an-old-session"))
                .update();
        var settings = new HashMap<>(SETTINGS);
        settings.putAll(database);

        try (var upgraded = Gateway.start(settings)) {
            assertThat(upgraded.hasSession("an-old-session")).isTrue();
            upgraded.as("admin", "from before").get("/api/v1/users").expect(200);
        }
    }
}
