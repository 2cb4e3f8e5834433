package dev.sluice.platform.audit;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Work that is done soon after it is asked for, and again until it succeeds. While there is none it costs nothing. */
final class Chore {

    private static final Logger log = LoggerFactory.getLogger(Chore.class);

    /** A burst of submits then costs a few writes, and a run's first job does not compete with its audit entry. */
    private static final Duration GATHERING = Duration.ofMillis(100);

    private static final Duration RETRY = Duration.ofSeconds(1);

    interface Work {
        void run() throws SQLException;
    }

    private final String obstacle;
    private final Work work;
    private final AtomicBoolean planned = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, new CustomizableThreadFactory("audit-"), new ThreadPoolExecutor.DiscardPolicy());
    private boolean failing;

    /** @param obstacle what the log says when it starts to fail */
    Chore(String obstacle, Work work) {
        this.obstacle = obstacle;
        this.work = work;
    }

    void request() {
        plan(GATHERING);
    }

    /** Lets a try that is planned or under way finish, if it does so in time. */
    void stop(Duration patience) throws InterruptedException {
        thread.shutdown();
        if (!thread.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            thread.shutdownNow();
        }
    }

    private void plan(Duration delay) {
        if (!planned.getAndSet(true)) {
            var unused = thread.schedule(this::attempt, delay.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void attempt() {
        planned.set(false);
        try {
            work.run();
            failing = false;
        } catch (SQLException | RuntimeException e) {
            if (!failing) {
                log.warn("{}: {}", obstacle, e.getMessage());
            }
            failing = true;
            plan(RETRY);
        }
    }
}
