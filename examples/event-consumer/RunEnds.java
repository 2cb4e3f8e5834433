import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Prints each run's end. Its one argument is a file of Kafka client settings. */
public class RunEnds {
    private static final Set<String> ENDS = Set.of("SUCCEEDED", "FAILED", "KILLED");

    /** By run, for the latest 100,000. To know repeats after a restart too, store this with what you do. */
    private static final Map<Long, Integer> lastNumbers = new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Long, Integer> eldest) {
            return size() > 100_000;
        }
    };

    public static void main(String[] arguments) throws IOException {
        var settings = new Properties();
        settings.put("group.id", "run-ends");
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        try (var file = Files.newBufferedReader(Path.of(arguments[0]))) {
            settings.load(file);
        }
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("sluice.events"));
            while (true) {
                var records = consumer.poll(Duration.ofMinutes(1));
                records.forEach(record -> take(JsonMapper.shared().readTree(record.value())));
                // Only now, so that a crash repeats events and loses none.
                consumer.commitSync();
            }
        }
    }

    private static void take(JsonNode event) {
        JsonNode change = event.path("data");
        long run = change.path("run").asLong();
        int number = change.path("number").asInt();
        if (number <= lastNumbers.getOrDefault(run, 0)) {
            return;
        }
        lastNumbers.put(run, number);
        String status = change.path("status").asString();
        if (event.path("type").asString().equals("dev.sluice.run.changed") && ENDS.contains(status)) {
            System.out.printf(
                    "run %d of %s/%s %s%s%n",
                    run,
                    change.path("project").asString(),
                    change.path("flow").asString(),
                    status,
                    change.has("reason") ? ": " + change.path("reason").asString() : "");
        }
    }
}
