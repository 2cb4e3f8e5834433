package dev.sluice.platform.retention;

import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;

/** Does a large job in small steps, and rests after each for as long as it took. An interrupt ends the job early. */
public final class Batches {
    /** How many rows one statement takes. */
    public static final int ROWS = 500;

    private Batches() {}

    /**
     * @param step returns how much it has done, and is repeated until that is nothing
     * @return how much was done in all
     */
    public static long repeat(IntSupplier step) {
        long total = 0;
        while (!Thread.currentThread().isInterrupted()) {
            long began = System.nanoTime();
            int done = step.getAsInt();
            if (done == 0) {
                break;
            }
            total += done;
            LockSupport.parkNanos(System.nanoTime() - began);
        }
        return total;
    }

    /**
     * Passes over rows that another transaction holds, so it never waits for a writer and several instances may do it at
     * once. Call it outside any transaction.
     *
     * @param table one that is not partitioned
     * @param update runs a statement with the condition's parameters, and returns its count of rows
     */
    public static void delete(String table, String condition, ToIntFunction<String> update) {
        String statement =
                "delete from %1$s where ctid = any (array(select ctid from %1$s where %2$s limit %3$d for update skip locked))"
                        .formatted(table, condition, ROWS);
        repeat(() -> update.applyAsInt(statement));
    }
}
