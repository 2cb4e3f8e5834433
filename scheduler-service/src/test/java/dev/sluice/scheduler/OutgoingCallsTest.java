package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.scheduler.delivery.Http;
import dev.sluice.scheduler.delivery.Outcome;
import dev.sluice.scheduler.receiver.WebServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.Environment;

/** Every address here is one of this test's own servers. */
class OutgoingCallsTest extends SchedulerScenario {

    private static final int LOG_PORT =
            URI.create(Scheduler.LOG_SERVICE.url("")).getPort();

    private static Outcome call(String url) throws InterruptedException {
        return SCHEDULER
                .bean(Http.class)
                .send(new Http.Request("POST", url, Map.of(), "hello"), UUID.randomUUID(), Http.Reply::outcome);
    }

    private static void assertClosed(String url) throws InterruptedException {
        Outcome outcome = call(url);
        assertThat(outcome.error()).as(url).contains("Sluice's own services");
        assertThat(outcome.mayPass()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "LocalHost", "2130706433", "[::ffff:127.0.0.1]", "user@127.0.0.1"})
    void anotherServiceIsClosedHoweverItIsSpelled(String host) throws InterruptedException {
        assertClosed("http://" + host + ":" + LOG_PORT + "/closed");

        assertThat(Scheduler.LOG_SERVICE.requestsTo("/closed")).isEmpty();
    }

    @Test
    void soAreTheSchedulerPostgresAndKafka() throws InterruptedException {
        String kafka = SCHEDULER.bean(Environment.class).getProperty("spring.kafka.bootstrap-servers");
        for (String url : List.of(
                SCHEDULER.url(), Scheduler.databaseUrl().replace("jdbc:postgresql", "http"), "http://" + kafka)) {
            assertClosed(url);
        }
    }

    @Test
    void aRedirectIsNotFollowed() throws Exception {
        var redirector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        redirector.createContext("/", exchange -> {
            exchange.getResponseHeaders().set("Location", Scheduler.LOG_SERVICE.url("/redirected"));
            exchange.sendResponseHeaders(307, -1);
        });
        redirector.start();
        try {
            assertThat(call("http://127.0.0.1:" + redirector.getAddress().getPort()))
                    .isEqualTo(Outcome.refused("HTTP 307"));
        } finally {
            redirector.stop(0);
        }
        assertThat(Scheduler.LOG_SERVICE.requestsTo("/redirected")).isEmpty();
    }

    @Test
    void anyOtherReceiverOnThisMachineIsCalled() throws InterruptedException {
        try (var receiver = new WebServer()) {
            assertThat(call(receiver.url("/hook"))).isEqualTo(Outcome.DELIVERED);
            assertThat(receiver.requestsTo("/hook").get(0).body()).isEqualTo("hello");
        }
    }
}
