package dev.sluice.platform.messaging;

import dev.sluice.contracts.execution.Topic;
import java.time.Duration;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.springframework.kafka.config.TopicBuilder;

/** How a topic is made, by whichever process comes first. */
public final class TopicLayout {
    private TopicLayout() {}

    /** PostgreSQL holds the truth, so Kafka need not keep anything for long. */
    public static NewTopic of(Topic<?> topic) {
        String tenMinutes = String.valueOf(Duration.ofMinutes(10).toMillis());
        return TopicBuilder.name(topic.name())
                .partitions(topic.partitions())
                .config(TopicConfig.RETENTION_MS_CONFIG, tenMinutes)
                .config(TopicConfig.SEGMENT_MS_CONFIG, tenMinutes)
                .config(TopicConfig.RETENTION_BYTES_CONFIG, String.valueOf(256 << 20))
                .config(TopicConfig.SEGMENT_BYTES_CONFIG, String.valueOf(64 << 20))
                .build();
    }
}
