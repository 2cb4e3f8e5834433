package dev.sluice.systemtests.faults;

enum Pool {
    SINGLE(1),
    WIDE(4),
    SLOW(2),
    /** Always full, with a queue, of jobs that outlast a take-over. */
    CROWDED(2);

    final int size;

    Pool(int size) {
        this.size = size;
    }
}
