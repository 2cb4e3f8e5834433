package dev.sluice.scheduler.event;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What the thread that reads topics has to say about one wait. */
sealed interface Answer {
    Interest interest();

    record Found(Interest interest, ConsumerRecord<byte[], byte[]> record) implements Answer {}

    /** The topic has been read to its end. */
    record NotYet(Interest interest, String finding) implements Answer {}

    record Unreadable(Interest interest, String why) implements Answer {}

    record Hopeless(Interest interest, String why) implements Answer {}
}
