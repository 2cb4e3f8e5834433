package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.jobs.runner.Attempt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A task that this executor has taken. Its lock keeps calls to the runner about it from overlapping. */
final class Task {
    final long id;
    final CompletableFuture<Void> receipted = new CompletableFuture<>();

    /** Whether it is an errand, whose log is not kept. */
    volatile boolean errand;

    /** Null while it waits for its working directory. */
    volatile @Nullable Attempt attempt;

    /** The latest order for it, which has the newest token. Null once it is past preparation. */
    volatile Order.@Nullable Start order;

    /** Null unless it is traced. */
    volatile @Nullable JobSpan span;

    // What has been said about it, guarded by Reports.
    boolean startReported;
    Report.@Nullable Ended end;
    long endReportedAt;

    Task(long id) {
        this.id = id;
    }
}
