package dev.sluice.jobs.secret;

import java.util.ArrayDeque;
import java.util.Collection;

/**
 * Finds all of many byte strings in one pass, after Aho and Corasick. A state is the longest end of the input that is
 * the beginning of one of them, which is what tells a growing log how much to hold back.
 */
final class Automaton {

    static final int START = 0;

    private final int[] fromStart = new int[256];
    private final byte[] label;
    private final int[] firstChild;
    private final int[] nextSibling;
    private final int[] fallback;
    private final int[] depth;
    private final int[] matched;
    private int states = 1;

    Automaton(Collection<byte[]> patterns) {
        int size = 1 + patterns.stream().mapToInt(pattern -> pattern.length).sum();
        label = new byte[size];
        firstChild = new int[size];
        nextSibling = new int[size];
        fallback = new int[size];
        depth = new int[size];
        matched = new int[size];
        patterns.forEach(this::insert);
        link();
    }

    int next(int state, byte input) {
        for (int at = state; at != START; at = fallback[at]) {
            int child = child(at, input);
            if (child != START) {
                return child;
            }
        }
        return fromStart[input & 0xff];
    }

    /** How many of the last bytes may turn out to be part of a match. */
    int pending(int state) {
        int at = state;
        while (at != START && firstChild[at] == START) {
            at = fallback[at];
        }
        return depth[at];
    }

    /** The length of the longest match that ends here, or 0. */
    int matched(int state) {
        return matched[state];
    }

    private int child(int state, byte input) {
        int child = firstChild[state];
        while (child != START && label[child] != input) {
            child = nextSibling[child];
        }
        return child;
    }

    private void insert(byte[] pattern) {
        int state = START;
        for (byte input : pattern) {
            int child = child(state, input);
            if (child == START) {
                child = states++;
                label[child] = input;
                depth[child] = depth[state] + 1;
                nextSibling[child] = firstChild[state];
                firstChild[state] = child;
            }
            state = child;
        }
        matched[state] = pattern.length;
    }

    private void link() {
        var shallowestFirst = new ArrayDeque<Integer>();
        for (int child = firstChild[START]; child != START; child = nextSibling[child]) {
            fromStart[label[child] & 0xff] = child;
            shallowestFirst.add(child);
        }
        while (!shallowestFirst.isEmpty()) {
            int parent = shallowestFirst.remove();
            for (int child = firstChild[parent]; child != START; child = nextSibling[child]) {
                fallback[child] = next(fallback[parent], label[child]);
                matched[child] = Math.max(matched[child], matched[fallback[child]]);
                shallowestFirst.add(child);
            }
        }
    }
}
