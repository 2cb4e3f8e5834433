package dev.sluice.scheduler.feed.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.scheduler.feed.FeedEntry;

/** An event as a stream carries it. */
final class Frame {
    private final FeedEntry entry;
    private final byte[] bytes;

    Frame(FeedEntry entry) {
        this.entry = entry;
        this.bytes = ("id: " + entry.position() + "\ndata: " + entry.json() + "\n\n").getBytes(UTF_8);
    }

    /** It has the position, so that a reader whose selection is quiet still resumes from near the end. */
    static byte[] heartbeat(long position) {
        return (":\nid: " + position + "\n\n").getBytes(UTF_8);
    }

    FeedEntry entry() {
        return entry;
    }

    byte[] bytes() {
        return bytes;
    }
}
