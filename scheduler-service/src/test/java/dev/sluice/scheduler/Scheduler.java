package dev.sluice.scheduler;

import dev.sluice.contracts.access.Identity;
import dev.sluice.embedded.TestServers;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClient;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.testing.TestLogin;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.receiver.MailServer;
import dev.sluice.scheduler.receiver.WebServer;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.web.client.RestClient;

/** One scheduler, on the PostgreSQL database and the Kafka broker that all of them share. */
final class Scheduler implements AutoCloseable {
    static final TestClock CLOCK = new TestClock();
    static final MailServer MAIL = new MailServer(plain -> plain);
    static final StandInGateway GATEWAY = new StandInGateway();
    static final WebServer LOG_SERVICE = new WebServer();

    private static final Map<String, String> SERVERS = TestServers.springProperties("scheduler");

    private final ConfigurableApplicationContext context;
    private final String url;
    private final RestClient api;
    private final RestClient internal;

    Scheduler() {
        this(CLOCK, Map.of());
    }

    Scheduler(Clock clock, Map<String, String> moreSettings) {
        var settings = new HashMap<>(SERVERS);
        settings.put("server.port", "0");
        settings.put("sluice.service-secret", "a secret for the scheduler tests");
        settings.put("sluice.encryption-keys", "a key for the scheduler tests");
        settings.put("sluice.scheduler.executor-timeout", "4s");
        settings.put("sluice.scheduler.public-url", "https://sluice.example.org:8443");
        settings.put("sluice.scheduler.purge-interval", "1d");
        settings.put("sluice.scheduler.zone", "UTC");
        settings.put("sluice.services.gateway", GATEWAY.url());
        settings.put("sluice.services.log", LOG_SERVICE.url(""));
        settings.put("sluice.mail.host", "127.0.0.1");
        settings.put("sluice.mail.port", Integer.toString(MAIL.port()));
        settings.put("sluice.mail.security", "none");
        settings.put("sluice.mail.username", MailServer.USER);
        settings.put("sluice.mail.password", MailServer.PASSWORD);
        settings.put("sluice.mail.from", "sluice@example.org");
        settings.put("sluice.mail.timeout", "5m");
        settings.putAll(moreSettings);
        context = new SpringApplicationBuilder(SchedulerApplication.class, TestLogin.class, Saboteur.class)
                .initializers((GenericApplicationContext beans) ->
                        beans.registerBean("testClock", Clock.class, () -> clock, bean -> bean.setPrimary(true)))
                .run(settings.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new));
        url = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
        ServiceClient client = bean(ServiceClients.class).at(Service.SCHEDULER, url);
        api = client.asUser(TestLogin.adminToken());
        internal = client.asService();
    }

    static String databaseUrl() {
        return SERVERS.get("spring.datasource.url");
    }

    String url() {
        return url;
    }

    RestClient api() {
        return api;
    }

    RestClient as(Identity user) {
        return bean(ServiceClients.class).at(Service.SCHEDULER, url).asUser(TestLogin.token(user));
    }

    RestClient internal() {
        return internal;
    }

    boolean isLeading() {
        return bean(RunLoop.class).isLeading();
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }
}
