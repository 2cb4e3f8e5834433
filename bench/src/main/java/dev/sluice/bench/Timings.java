package dev.sluice.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** How long each of a number of things took, in milliseconds. Any thread may add to it. */
final class Timings {
    private final List<Double> millis = new ArrayList<>();

    /** How many milliseconds the work takes. */
    static double of(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return since(began);
    }

    /** The milliseconds since a reading of {@link System#nanoTime}. */
    static double since(long began) {
        return (System.nanoTime() - began) / 1e6;
    }

    void time(Runnable work) {
        add(of(work));
    }

    synchronized void add(double took) {
        millis.add(took);
    }

    synchronized int count() {
        return millis.size();
    }

    double median() {
        return percentile(50);
    }

    /** By nearest rank. */
    synchronized double percentile(int percent) {
        millis.sort(Comparator.naturalOrder());
        return millis.get((int) Math.ceil(millis.size() * percent / 100.0) - 1);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%.1f ms (median), %.1f ms (99th percentile), %.1f ms (worst)",
                median(),
                percentile(99),
                percentile(100));
    }
}
