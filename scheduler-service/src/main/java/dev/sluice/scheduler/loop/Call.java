package dev.sluice.scheduler.loop;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** A command, and the caller who waits for it. */
final class Call<T> {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Command<T> command;
    private final CompletableFuture<T> reply = new CompletableFuture<>();

    /** Set by the loop when it takes the command up, or by whoever gives up on it first. */
    private final AtomicBoolean taken = new AtomicBoolean();

    private Runnable answer = () -> {};

    /** Whether its turn has failed and it waits for one of its own; and whether that has ever been so. */
    private boolean waitsAgain;

    private boolean wasPostponed;

    Call(Command<T> command) {
        this.command = command;
    }

    void applyTo(Term term, Instant now) {
        waitsAgain = false;
        if (taken.getAndSet(true)) {
            return;
        }
        try {
            Supplier<T> result = command.apply(term, now);
            answer = () -> reply.complete(result.get());
        } catch (RuntimeException refusal) {
            answer = () -> reply.completeExceptionally(refusal);
        }
    }

    void answer() {
        try {
            answer.run();
        } catch (RuntimeException e) {
            refuse(e);
        }
    }

    void refuse(RuntimeException why) {
        reply.completeExceptionally(why);
    }

    /**
     * For when nothing of its turn was stored.
     *
     * @return false if its caller has given up
     */
    boolean postpone() {
        wasPostponed = true;
        waitsAgain = true;
        taken.set(false);
        // Looked at last, so that a caller who has been told that nothing was changed is always seen.
        return !reply.isDone();
    }

    boolean wasPostponed() {
        return wasPostponed;
    }

    /** Does nothing once it is answered or postponed. */
    void giveUp() {
        if (!reply.isDone() && !waitsAgain) {
            reply.completeExceptionally(unavailable());
        }
    }

    T await() {
        try {
            return reply.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw stopWaiting();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopWaiting();
        }
    }

    /** The reply is ended first, so that {@link #postpone} cannot give the command another turn. */
    private ApiException stopWaiting() {
        reply.cancel(false);
        return unavailable();
    }

    private ApiException unavailable() {
        return new ApiException(
                ErrorCode.UNAVAILABLE,
                taken.getAndSet(true)
                        ? "The scheduler could not confirm this request, which may or may not have taken effect."
                        : "No scheduler is leading just now, and nothing was changed. Try again shortly.");
    }
}
