package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.fixture.Waiting.await;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.awaitility.core.ConditionFactory;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClientException;

/** Waiting on a cluster whose members come and go. */
final class Patience {
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private Patience() {}

    /** A call that finds no service is tried again. One that is refused fails the test. */
    static ConditionFactory outlast(String what) {
        return await(what)
                .atMost(LONGEST)
                .pollInterval(Duration.ofMillis(200))
                .ignoreExceptionsMatching(
                        e -> e instanceof RestClientException && !(e instanceof HttpClientErrorException));
    }

    static <T> T insist(Callable<T> call) {
        return outlast("an answer").until(call, Objects::nonNull);
    }

    static CompletableFuture<Void> inBackground(Runnable task) {
        return CompletableFuture.runAsync(task, runnable -> new Thread(runnable).start());
    }

    /** For time that is part of the scenario, such as the length of an outage. */
    static void pass(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
