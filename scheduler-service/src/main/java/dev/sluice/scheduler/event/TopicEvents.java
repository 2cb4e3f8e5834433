package dev.sluice.scheduler.event;

import dev.sluice.flow.properties.Outputs;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Wait;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.wait.StoredWatch;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.stereotype.Component;

/** Waits for Kafka records. No offset is stored: a new leader reads each topic again from where its waits begin. */
final class TopicEvents extends StoredWatch<Awaited.Message> {
    @Component
    record Parts(TopicSettings settings, KafkaProperties kafka, EventUses uses, EventData data)
            implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new TopicEvents(term, this);
        }
    }

    private final Parts parts;
    private final Map<Wait, Interest> interests = new HashMap<>();

    /** Only while there are such waits. */
    private @Nullable TopicReader reader;

    private TopicEvents(Term term, Parts parts) {
        super(term, Awaited.Message.class);
        this.parts = parts;
    }

    @Override
    public void look(Wait wait, Instant now) {
        lookUpSoon(wait);
    }

    @Override
    protected void lookUp(Wait wait, Instant now) {
        if (reader == null) {
            reader = new TopicReader(parts.settings().forConsumer(parts.kafka()));
        }
        Awaited.Message message = awaitedBy(wait);
        reader.ask(interests.computeIfAbsent(
                wait, it -> new Interest(it, message, parts.uses().earliestFor(it, message.window()))));
    }

    @Override
    public void act(Instant now) {
        super.act(now);
        if (reader != null) {
            reader.takeAnswers().forEach(answer -> take(answer, now));
            if (interests.isEmpty()) {
                end();
            }
        }
    }

    private void take(Answer answer, Instant now) {
        Wait wait = answer.interest().owner();
        if (answer instanceof Answer.Found found && waits().isOn(wait)) {
            meet(wait, found.record(), now);
        } else if (answer instanceof Answer.NotYet notYet) {
            waits().notYet(wait, notYet.finding(), now);
        } else if (answer instanceof Answer.Unreadable unreadable) {
            waits().couldNotLook(wait, unreadable.why(), now);
        } else if (answer instanceof Answer.Hopeless hopeless) {
            waits().failed(wait, hopeless.why(), now);
        }
    }

    private void meet(Wait wait, ConsumerRecord<byte[], byte[]> record, Instant now) {
        Awaited.Message message = awaitedBy(wait);
        parts.uses().record(term, wait, message.window(), Interest.timeOf(record));
        Outputs outputs = message.keepsData() && record.value() != null
                ? parts.data().ofRecord(record.value())
                : new Outputs(Map.of(), null);
        String remark = "topic %s has the record at offset %d of partition %d%s"
                .formatted(
                        record.topic(),
                        record.offset(),
                        record.partition(),
                        outputs.problem() == null ? "" : "; " + outputs.problem());
        waits().met(wait, outputs.values(), remark, now);
    }

    @Override
    public void forget(Wait wait) {
        Optional.ofNullable(interests.remove(wait)).ifPresent(Interest::withdraw);
    }

    @Override
    public void end() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
