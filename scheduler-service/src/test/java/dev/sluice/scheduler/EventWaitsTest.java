package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.wait.EventReceipt;
import dev.sluice.contracts.wait.EventRequest;
import dev.sluice.embedded.TestServers;
import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;

class EventWaitsTest extends WaitScenario {
    private final String topic = "landings-" + UUID.randomUUID();

    @Test
    void anEventMeetsTheWaitsWithItsKeyWhetherTheyBeganBeforeOrAfterIt() {
        upload(waitFor("event: landed, key: '${run.date}'"));
        long first = submitFor("2026-06-01");
        long second = submitFor("2026-06-02");
        awaitReason(second, "waiting for event 'landed' with key '2026-06-02'");
        var data = new HashMap<String, Object>(Map.of("rows", 42, "note", "${run.id}"));
        data.put("nothing", null);

        assertThat(post("landed", "2026-06-02", data).met()).isOne();
        assertThat(post("landed", "2026-06-03", Map.of("rows", 3)).met()).isZero();
        restartAt(Instant.now());

        assertThat(outputsOf(second)).isEqualTo(Map.of("rows", "42", "note", "${run.id}"));
        assertThat(outputsOf(submitFor("2026-06-03"))).containsEntry("rows", "3");
        assertThat(post("landed", "2026-06-01", null).met()).isOne();
        awaitStatus(first, Status.SUCCEEDED);
    }

    @Test
    void anEventWithoutAKeyServesOneDateOnly() {
        upload(waitFor("event: landed"));
        post("landed", null, Map.of("batch", 1));
        post("landed", null, Map.of("batch", 2));

        assertThat(outputsOf(submitFor("2026-06-01"))).containsEntry("batch", "2");
        assertThat(outputsOf(submitFor("2026-06-01"))).containsEntry("batch", "2");
        long nextDay = submitFor("2026-06-02");
        awaitReason(nextDay, "waiting for event 'landed'");

        post("landed", "any", Map.of("batch", 3));
        assertThat(outputsOf(nextDay)).containsEntry("batch", "3");
    }

    @Test
    void postingNeedsExecuteAndDataFromOneWhoIsNoAdminConfinesTheRun() {
        upload(waitFor("event: landed"));
        var event = new EventRequest("landed", null, Map.of("env.PATH", "/tmp"));
        String path = "/api/v1/projects/" + project + "/events";

        assertThat(refusal(() -> send(as(Identity.of("rita", Permission.READ)), path, event, EventReceipt.class)))
                .startsWith("FORBIDDEN");
        send(as(Identity.of("otto", Permission.EXECUTE)), path, event, EventReceipt.class);

        assertThat(awaitStatus(submit(), Status.SUCCEEDED).options().confined()).isTrue();
    }

    @Test
    void anEventThatCannotBeKeptIsRefused() {
        upload(CHAIN);

        assertThat(refusal(() -> post(" ", null, null))).startsWith("INVALID_REQUEST: The event's name is empty");
        assertThat(refusal(() -> post("a", "a\tb", null))).startsWith("INVALID_REQUEST: The event's key");
        assertThat(refusal(() -> post("a", null, Map.of("big", "x".repeat(300_000)))))
                .startsWith("TOO_LARGE")
                .contains("sluice.limits.event-size");
    }

    @Test
    void aRecordMeetsAWaitWhetherItCameBeforeOrAfterButForOneDateOnly() throws Exception {
        upload(waitFor("topic: " + topic + ", match: 'orders.*done'"));
        long first = submitFor("2026-06-01");
        awaitReason(first, "there is no such topic");
        createTopic();
        produce("users done", "orders are done");
        assertThat(outputsOf(first)).isEqualTo(Map.of("value", "orders are done"));

        long second = submitFor("2026-06-02");
        awaitReason(second, "waiting for a record in topic");
        restartAt(Instant.now());
        produce("{\"orders\": \"done\", \"env.PATH\": \"/tmp\", \"none\": null}");
        assertThat(outputsOf(second)).isEqualTo(Map.of("orders", "done"));

        produce("orders done early");
        assertThat(outputsOf(submitFor("2026-06-03"))).containsEntry("value", "orders done early");
    }

    @Test
    void aPatternThatTakesTooMuchWorkFailsItsOwnWait() throws Exception {
        upload(waitFor("topic: " + topic + ", match: '.*.*.*.*done'"));
        createTopic();
        produce("x".repeat(2000));

        assertThat(awaitStatus(submit(), Status.FAILED).reason()).contains("Its match takes too much work");
    }

    @Test
    void azkabansTriggerFiresOnTimeAndWaitsForARecordWhileARunByHandDoesNot() throws Exception {
        createTopic();
        produce("orders done before the firing");
        Instant due = Instant.now().plusSeconds(60).truncatedTo(ChronoUnit.MINUTES);
        setTime(due.minusSeconds(1));
        upload("""
                trigger:
                  maxWaitMins: 90
                  schedule: {type: cron, value: "0 * * ? * *"}
                  triggerDependencies:
                    - {name: orders, type: kafka, params: {topic: %s, match: "orders.*done"}}
                nodes: [{name: a, type: noop}]
                """.formatted(topic));
        long byHand = submit();
        awaitStatus(byHand, Status.SUCCEEDED);

        setTime(due);
        long fired =
                eventually().until(this::runs, runs -> runs.size() == 2).get(0).id();
        eventually()
                .until(() -> String.valueOf(attempts(fired, "trigger-orders")).contains("waiting for a record"));
        produceAt(due.plusSeconds(1), "{\"orders\": \"done\"}");

        awaitStatus(fired, Status.SUCCEEDED);
        assertThat(attempts(fired, "trigger-orders").get(0).outputs()).isEmpty();
        deliver(Long.MAX_VALUE, true);
    }

    private List<RunView> runs() {
        return scheduler
                .api()
                .get()
                .uri("/api/v1/runs?project=" + project)
                .retrieve()
                .requiredBody(new ParameterizedTypeReference<Page<RunView>>() {})
                .items();
    }

    private EventReceipt post(String name, String key, Map<String, Object> data) {
        return send(
                scheduler.api(),
                "/api/v1/projects/" + project + "/events",
                new EventRequest(name, key, data),
                EventReceipt.class);
    }

    private void createTopic() throws Exception {
        try (var admin = Admin.create(TestServers.broker().clientProperties())) {
            admin.createTopics(List.of(new NewTopic(topic, 2, (short) 1))).all().get();
        }
    }

    private void produce(String... values) throws Exception {
        produceAt(Instant.now(), values);
    }

    private void produceAt(Instant time, String... values) throws Exception {
        try (var producer = new KafkaProducer<>(
                TestServers.broker().clientProperties(), new StringSerializer(), new StringSerializer())) {
            for (String value : values) {
                producer.send(new ProducerRecord<>(topic, null, time.toEpochMilli(), value, value))
                        .get();
            }
        }
    }
}
