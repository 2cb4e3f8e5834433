package dev.sluice.systemtests.faults;

record AttemptId(long run, String job, int number) {
    /** As the job itself writes it. */
    @Override
    public String toString() {
        return run + " " + job + " " + number;
    }
}
