package dev.sluice.scheduler.feed.stream;

import dev.sluice.scheduler.feed.Feed;
import dev.sluice.scheduler.feed.FeedEntry;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The end of the feed, read and serialised once for all streams. */
final class RecentEvents {
    private static final int KEPT = 10_000;
    private static final int PAGE = KEPT / 4;
    private static final long UNREAD = Long.MAX_VALUE;

    private final Feed feed;
    private final NavigableMap<Long, Frame> frames = new TreeMap<>();
    private long start = UNREAD;

    RecentEvents(Feed feed) {
        this.feed = feed;
    }

    /** @return whether there may be more */
    boolean catchUp() {
        if (start == UNREAD) {
            start = feed.end();
        }
        List<FeedEntry> page = feed.after(frames.isEmpty() ? start : frames.lastKey(), PAGE);
        page.forEach(entry -> frames.put(entry.position(), new Frame(entry)));
        while (frames.size() > KEPT) {
            start = frames.firstKey();
            frames.remove(start);
        }
        return page.size() == PAGE;
    }

    /** The position after which it has every event. */
    long start() {
        return start;
    }

    boolean reaches(long position) {
        return position >= start;
    }

    Collection<Frame> after(long position) {
        return frames.tailMap(position, false).values();
    }

    void clear() {
        frames.clear();
        start = UNREAD;
    }
}
