package dev.sluice.systemtests.faults;

enum Pool {
    SINGLE(1),
    WIDE(4),
    /** Its jobs run for long enough to outlast a leader. */
    SLOW(2);

    final int size;

    Pool(int size) {
        this.size = size;
    }
}
