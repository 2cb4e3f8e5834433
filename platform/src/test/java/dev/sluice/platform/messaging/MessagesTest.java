package dev.sluice.platform.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.execution.LogShipment;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.embedded.Broker;
import dev.sluice.embedded.EmbeddedKafka;
import dev.sluice.embedded.Loopback;
import dev.sluice.platform.sample.Sample;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a broker of its own, which the tests stop and empty. */
class MessagesTest {
    private static final Broker BROKER = new Broker(Loopback.freePort(), "broker-password");

    @TempDir
    static Path folder;

    private static Path data;
    private static EmbeddedKafka kafka;
    private static Sample service;
    private static Messages messages;

    @BeforeAll
    static void startTheServiceBeforeKafka() {
        service = Sample.start(Loopback.freePort(), BROKER.springProperties());
        messages = service.bean(Messages.class);
        data = folder.resolve("first");
        kafka = EmbeddedKafka.start(data, BROKER);
    }

    @AfterAll
    static void stop() {
        service.close();
        kafka.close();
    }

    @Test
    void aSubscriberGetsItsKeysMessagesInOrderFromNowOn() throws Exception {
        var earlier = new CopyOnWriteArrayList<Order>();
        try (var subscription = messages.subscribe(Topic.TASKS, "Aa", earlier::addAll)) {
            awaitPosition(subscription);
            messages.send(Topic.TASKS, "Aa", new Order.Kill(-1));
            eventually().until(() -> !earlier.isEmpty());
        }

        var received = new CopyOnWriteArrayList<Order>();
        List<Order> orders =
                LongStream.range(0, 500).<Order>mapToObj(Order.Kill::new).toList();
        try (var subscription = messages.subscribe(Topic.TASKS, "Aa", received::addAll)) {
            awaitPosition(subscription);
            // The two keys have one hash code, and so one partition.
            messages.send(Topic.TASKS, "BB", new Order.Kill(-2));
            orders.forEach(order -> messages.send(Topic.TASKS, "Aa", order));

            eventually().untilAsserted(() -> assertThat(received).isEqualTo(orders));
        }
        assertThat(earlier).containsExactly(new Order.Kill(-1));
    }

    @Test
    void aMessageFarOverTheBrokersLimitArrivesWhole() throws Exception {
        var bytes = new byte[5 << 20];
        new Random(1).nextBytes(bytes);
        var received = new CopyOnWriteArrayList<LogShipment>();
        try (var subscription = messages.subscribe(Topic.LOGS, received::addAll)) {
            awaitPosition(subscription);

            messages.send(
                    Topic.LOGS, "big", new LogShipment("big", List.of(new LogShipment.Chunk(1, 0, bytes, true, null))));

            eventually().until(() -> !received.isEmpty());
            assertThat(received.get(0).chunks().get(0).data()).isEqualTo(bytes);
        }
    }

    @Test
    void unreadableMessagesAreCountedAndSkippedAndNewFieldsAreTolerated() throws Exception {
        var received = new CopyOnWriteArrayList<Report>();
        try (var subscription = messages.subscribe(Topic.REPORTS, received::addAll);
                var raw = new KafkaProducer<>(
                        BROKER.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            awaitPosition(subscription);

            for (String text :
                    List.of("{", "null", "{\"kind\":\"Unheard\"}", "{\"kind\":\"Echo\",\"epoch\":7,\"new\":1}")) {
                raw.send(new ProducerRecord<>(Topic.REPORTS.name(), text.getBytes(UTF_8)))
                        .get();
            }

            eventually().untilAsserted(() -> assertThat(received).containsExactly(new Report.Echo(7, 0)));
            assertThat(meters().counter("sluice.messages.set.aside", "topic", Topic.REPORTS.name())
                            .count())
                    .isEqualTo(3);
        }
    }

    @Test
    void onlyTheMessageThatAHandlerFailsOverIsSetAside() throws Exception {
        Set<Order> handled = ConcurrentHashMap.newKeySet();
        var setAside = new CopyOnWriteArrayList<Long>();
        Handler<Order> choosy = batch -> {
            if (batch.contains(new Order.Kill(13))) {
                throw new IllegalStateException("unlucky");
            }
            handled.addAll(batch);
        };
        try (var subscription = messages.subscribe(
                Topic.TASKS,
                "choosy",
                Handler.of(choosy, message -> setAside.add(message.path("task").asLong())))) {
            awaitPosition(subscription);

            LongStream.range(0, 200).forEach(task -> messages.send(Topic.TASKS, "choosy", new Order.Kill(task)));

            eventually().until(() -> handled.size() == 199);
            assertThat(setAside).containsExactly(13L);
        }
    }

    @Test
    void aHandlerThatThrowsGetsTheNextBatch() throws Exception {
        var received = new CopyOnWriteArrayList<Order>();
        try (var subscription = messages.subscribe(Topic.TASKS, "clumsy", batch -> {
            received.addAll(batch);
            throw new IllegalStateException("clumsy");
        })) {
            awaitPosition(subscription);
            for (int sent = 1; sent <= 2; sent++) {
                messages.send(Topic.TASKS, "clumsy", new Order.Kill(sent));
                eventually().until(received::size, Integer.valueOf(sent)::equals);
            }
            assertThat(received).containsExactly(new Order.Kill(1), new Order.Kill(2));
        }
    }

    @Test
    void anInstanceThatStopsHandsItsShareToOneOnAnotherPort() {
        var settings = new HashMap<>(BROKER.springProperties());
        settings.put("spring.kafka.consumer.group-id", "successors");
        // Far longer than this test waits, so the group cannot get there by giving up on the first.
        settings.put("spring.kafka.consumer.properties.session.timeout.ms", "600000");

        for (String name : List.of("first", "second")) {
            var shipment = new LogShipment(name, List.of());
            var received = new CopyOnWriteArrayList<LogShipment>();
            try (var instance = Sample.start(Loopback.freePort(), settings)) {
                instance.bean(Messages.class).share(Topic.LOGS, received::addAll);
                eventually().until(() -> {
                    messages.send(Topic.LOGS, "successors", shipment);
                    return received.contains(shipment);
                });
            }
        }
    }

    @Test
    void subscriptionsOutliveARestartedAndAnEmptiedKafka() throws Exception {
        var orders = new CopyOnWriteArrayList<Order>();
        var shipments = new CopyOnWriteArrayList<LogShipment>();
        try (var own = messages.subscribe(Topic.TASKS, "patient", orders::addAll);
                var shared = messages.share(Topic.LOGS, shipments::addAll)) {
            awaitPosition(own);
            awaitPosition(shared);
            repeatUntilBothArrive(1, orders, shipments);

            kafka.close();
            double dropped = meters().counter("sluice.messages.dropped").count();
            eventually().until(() -> {
                messages.send(Topic.TASKS, "patient", new Order.Kill(0));
                return meters().counter("sluice.messages.dropped").count() > dropped;
            });
            kafka = EmbeddedKafka.start(data, BROKER);
            repeatUntilBothArrive(2, orders, shipments);

            kafka.close();
            data = folder.resolve("second");
            kafka = EmbeddedKafka.start(data, BROKER);
            repeatUntilBothArrive(3, orders, shipments);
        }
    }

    private static void repeatUntilBothArrive(int round, List<Order> orders, List<LogShipment> shipments) {
        var order = new Order.Kill(round);
        var shipment = new LogShipment("round " + round, List.of());
        eventually().until(() -> {
            messages.send(Topic.TASKS, "patient", order);
            messages.send(Topic.LOGS, "patient", shipment);
            return orders.contains(order) && shipments.contains(shipment);
        });
    }

    private static void awaitPosition(Subscription subscription) throws Exception {
        subscription.positioned().get(1, TimeUnit.MINUTES);
    }

    private static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1));
    }

    private static MeterRegistry meters() {
        return service.bean(MeterRegistry.class);
    }
}
