package dev.sluice.platform.messaging;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;

/** Which part of a topic a subscription reads, where it begins, and how it leaves. */
sealed interface Position {
    void configure(Map<String, Object> settings);

    /** Once this returns, no later message will be passed over. */
    void take(Consumer<?, ?> consumer);

    CloseOptions leaving();

    /** Belongs to no group, so there is nobody to wait for. */
    record FromEnd(List<TopicPartition> partitions) implements Position {
        @Override
        public void configure(Map<String, Object> settings) {
            settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
            settings.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
            settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
            settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest");
        }

        @Override
        public void take(Consumer<?, ?> consumer) {
            consumer.assign(partitions);
            partitions.forEach(consumer::position);
        }

        @Override
        public CloseOptions leaving() {
            return CloseOptions.timeout(Duration.ZERO);
        }
    }

    /**
     * A member of a group, under a name that outlasts its process. After a crash it takes its own place at once, instead
     * of waiting for the group to give up on its former self.
     */
    record Shared(String topic, String group, String port) implements Position {
        /** Short, because the consumer also spends it waiting for a fetch that is under way. */
        private static final Duration LONGEST_FAREWELL = Duration.ofMillis(500);

        @Override
        public void configure(Map<String, Object> settings) {
            settings.putIfAbsent(ConsumerConfig.GROUP_ID_CONFIG, group);
            settings.computeIfAbsent(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, key -> host() + "-" + port);
            settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, true);
            settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        }

        @Override
        public void take(Consumer<?, ?> consumer) {
            consumer.subscribe(List.of(topic));
        }

        /** Kafka would keep a named member's partitions for it, though its successor may have another host or port. */
        @Override
        public CloseOptions leaving() {
            return CloseOptions.groupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP)
                    .withTimeout(LONGEST_FAREWELL);
        }

        private static String host() {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException e) {
                // A name that may be another machine's too would be worse than the wait.
                return UUID.randomUUID().toString();
            }
        }
    }
}
