package dev.sluice.platform.messaging;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Counts and logs the messages of one topic that are set aside. An entry gives a message's place in Kafka and its
 * outline: its fields and numbers, but none of its texts, which may be a job's properties or its log.
 */
final class Rejects {
    private static final Logger log = LoggerFactory.getLogger(Rejects.class);
    private static final int LOGGED_IN_A_MINUTE = 20;
    private static final int LEVELS = 3;
    private static final int LONGEST_OUTLINE = 2000;

    private final Counter counter;

    private long minuteBegan = System.nanoTime();
    private int logged;

    Rejects(String topic, MeterRegistry meters) {
        this.counter = meters.counter("sluice.messages.set.aside", "topic", topic);
    }

    void add(ConsumerRecord<?, ?> record, JsonNode content, Throwable cause) {
        counter.increment();
        if (System.nanoTime() - minuteBegan > Duration.ofMinutes(1).toNanos()) {
            minuteBegan = System.nanoTime();
            logged = 0;
        }
        if (++logged > LOGGED_IN_A_MINUTE) {
            return;
        }
        String entry = "Set aside the message at %s-%d offset %d, %s"
                .formatted(
                        record.topic(),
                        record.partition(),
                        record.offset(),
                        content.isMissingNode()
                                ? "which is not JSON"
                                : StringUtils.abbreviate(
                                        outline(content, LEVELS).toString(), LONGEST_OUTLINE));
        if (cause instanceof JacksonException unreadable) {
            // Its own text quotes the input.
            log.error("{}: {} at {}", entry, cause.getClass().getSimpleName(), unreadable.getPathReference());
        } else {
            log.error(entry, cause);
        }
    }

    private static JsonNode outline(JsonNode node, int levels) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (node.isObject() && levels > 0) {
            var outline = nodes.objectNode();
            node.forEachEntry((name, value) ->
                    outline.set(name, name.equals("kind") && value.isString() ? value : outline(value, levels - 1)));
            return outline;
        }
        return node.isString() || node.isContainer() ? nodes.stringNode("...") : node;
    }
}
