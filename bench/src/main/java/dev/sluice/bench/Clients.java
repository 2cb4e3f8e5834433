package dev.sluice.bench;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Callers that work side by side, each on a thread of its own. */
final class Clients {
    private Clients() {}

    /** Returns when all have ended, with their results in order. */
    static <T> List<T> run(int clients, IntFunction<T> work) {
        List<CompletableFuture<T>> started = IntStream.range(0, clients)
                .mapToObj(n -> CompletableFuture.supplyAsync(() -> work.apply(n), Clients::start))
                .toList();
        return started.stream().map(CompletableFuture::join).toList();
    }

    static void start(Runnable work) {
        new Thread(work).start();
    }
}
