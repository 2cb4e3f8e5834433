package dev.sluice.flow.fault;

/** Something that nobody foresaw went wrong while one run was in hand. What was being changed may be half done. */
public final class RunFault extends RuntimeException {
    private final long run;

    public RunFault(long run, Throwable cause) {
        super("Run " + run + " could not be handled", cause);
        this.run = run;
    }

    /** Does work for one run, and puts any failure down to that run. */
    public static void guard(long run, Runnable work) {
        try {
            work.run();
        } catch (RunFault known) {
            throw known;
        } catch (RuntimeException | StackOverflowError e) {
            throw new RunFault(run, e);
        }
    }

    public long run() {
        return run;
    }
}
