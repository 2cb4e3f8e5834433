package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.SharedServer.SERVER;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.contracts.event.SubscriptionRequest;
import dev.sluice.contracts.event.SubscriptionView;
import dev.sluice.flow.engine.Status;
import dev.sluice.standalone.installation.Http;
import dev.sluice.standalone.installation.PropertiesFile;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Timeout(180)
class EventsTest {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final Path CLIENT = SERVER.data().resolve("events-client.properties");

    private final Project project = API.create(Project.named("told")
            .script("load", "echo 'No such TABLE: orders'; exit 3", "retries=1")
            .script("report", "true", "dependencies=load"));

    @Test
    void topicStreamAndWebhookCarryTheSameEventsAsTheDocumentDescribesThem() throws Exception {
        var posted = new CopyOnWriteArrayList<JsonNode>();
        HttpServer receiver = receiverFor(posted);
        String url = "http://127.0.0.1:" + receiver.getAddress().getPort();
        var wish = new SubscriptionRequest(url, "a secret of some length", project.name(), null, true, null);
        API.post(SubscriptionView.class, wish, "/subscriptions");
        var follow = HttpRequest.newBuilder(URI.create(SERVER.url() + "/api/v1/events?project=" + project.name()))
                .header("Authorization", "Bearer " + API.token());
        try (Stream<String> lines = HttpClient.newHttpClient()
                .send(follow.build(), BodyHandlers.ofLines())
                .body()) {
            Run run = API.run(project, "report").endsAs(Status.FAILED);
            long count = API.get(JsonNode.class, "/runs/{id}/journal", run.id())
                    .path("text")
                    .asString()
                    .lines()
                    .count();

            List<JsonNode> streamed = lines.filter(line -> line.startsWith("data: "))
                    .limit(count)
                    .map(line -> JSON.readTree(line.substring(6)))
                    .toList();

            assertThat(published(run, count)).isEqualTo(streamed);
            await("the webhook").untilAsserted(() -> assertThat(posted).isEqualTo(streamed));
            assertDescribed(streamed);
        } finally {
            receiver.stop(0);
        }
    }

    private static HttpServer receiverFor(List<JsonNode> posted) throws IOException {
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", call -> {
            try (call) {
                JSON.readTree(new String(call.getRequestBody().readAllBytes(), UTF_8))
                        .forEach(posted::add);
                call.sendResponseHeaders(204, -1);
            }
        });
        receiver.start();
        return receiver;
    }

    private static KafkaConsumer<String, String> consumer() {
        var settings = new HashMap<String, Object>(new PropertiesFile(CLIENT).read());
        settings.put("auto.offset.reset", "earliest");
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }

    private static List<JsonNode> published(Run run, long count) {
        var events = new ArrayList<JsonNode>();
        try (var consumer = consumer()) {
            consumer.assign(consumer
                    .partitionsFor(document().at("/channels/topic/address").asString())
                    .stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            await("the topic").until(() -> {
                consumer.poll(Duration.ofMillis(50)).forEach(record -> {
                    if (record.key().equals(Long.toString(run.id()))) {
                        events.add(JSON.readTree(record.value()));
                    }
                });
                return events.size() >= count;
            });
        }
        return events;
    }

    private static ObjectNode document() {
        return Http.client(SERVER.url())
                .build()
                .get()
                .uri("/api/v1/asyncapi.json")
                .retrieve()
                .requiredBody(ObjectNode.class);
    }

    /** Each fits, and between them they have exactly the fields that it names. */
    private static void assertDescribed(List<JsonNode> events) {
        ObjectNode document = document();
        JsonNode event = document.at("/components/schemas/Event/properties");
        JsonNode change = document.at("/components/schemas/Change/properties");
        var schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(document.put("$ref", "#/components/messages/Record/payload"));

        assertThat(events).allSatisfy(each -> assertThat(schema.validate(each)).isEmpty());
        assertThat(schema.validate(JSON.createObjectNode())).isNotEmpty();
        assertThat(events.stream().flatMap(each -> each.propertyNames().stream()))
                .hasSameElementsAs(event.propertyNames());
        assertThat(events.stream().flatMap(each -> each.path("data").propertyNames().stream()))
                .hasSameElementsAs(change.propertyNames());
        assertThat(change.at("/status/enum").valueStream().map(name -> Status.valueOf(name.asString())))
                .containsExactly(Status.values());
    }

    @Test
    void theExampleConsumerReportsARunsEnd() {
        Run run = API.run(project, "report");
        Program consumer = Program.start(
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Program.CHECKOUT
                                .resolve("examples/event-consumer/RunEnds.java")
                                .toString(),
                        CLIENT.toString()),
                Map.of());
        try {
            assertThat(consumer.awaitOutput("run %d of %s/report ".formatted(run.id(), project.name())))
                    .startsWith("FAILED: ")
                    .contains("code 3");
        } finally {
            ProcessHandle.of(consumer.pid()).ifPresent(ProcessHandle::destroy);
        }
    }

    @Test
    void theConsumersLoginReadsNoOtherTopic() {
        try (var consumer = consumer()) {
            assertThatThrownBy(() -> consumer.partitionsFor("sluice.tasks"))
                    .isInstanceOf(TopicAuthorizationException.class);
        }
    }

    @Test
    void aProjectsLogsAreSearchedThroughTheGateway() {
        Run run = API.run(project, "report").endsAs(Status.FAILED);
        run.log("load");

        await("both attempts' logs")
                .untilAsserted(() -> assertThat(API.get(
                                        JsonNode.class,
                                        "/logs/search?project={p}&text={t}",
                                        project.name(),
                                        "such table:")
                                .path("items")
                                .valueStream()
                                .map(match -> match.path("attempt") + " "
                                        + match.path("text").asString()))
                        .containsExactly("0 No such TABLE: orders", "1 No such TABLE: orders"));
    }
}
