package dev.sluice.executor.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.execution.Report;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private final List<Report> sent = new CopyOnWriteArrayList<>();
    private final Outbox outbox = new Outbox(sent::addAll);

    @Test
    void withFewJobsAReportGoesBeforeTheCallReturns() {
        outbox.taken(1);
        outbox.send(started(1));
        assertThat(sent).containsExactly(started(1));
    }

    @Test
    void inACrowdAllReportsStillGoAndInOrder() {
        LongStream.range(0, 10_000).forEach(outbox::taken);
        List<Report> reports =
                LongStream.range(0, 100).mapToObj(OutboxTest::started).toList();
        reports.forEach(outbox::send);
        await().untilAsserted(() -> assertThat(sent).isEqualTo(reports));
    }

    private static Report started(long task) {
        return new Report.Started(task, Instant.EPOCH);
    }
}
