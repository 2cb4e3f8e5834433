package dev.sluice.scheduler.feed.stream;

import dev.sluice.contracts.access.Identity;
import dev.sluice.scheduler.feed.FeedEntry;
import dev.sluice.scheduler.feed.Readers;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;

/** One reader's connection. It is given a batch of events only when it has taken the last. */
final class EventStream implements WriteListener {
    static final int LARGEST_BATCH = 1000;
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    private static final Duration LONGEST_STALL = Duration.ofSeconds(30);

    private final AsyncContext exchange;
    private final ServletOutputStream out;
    private final Identity user;
    private final Selection selection;
    private final Runnable whenDrained;
    private final Queue<byte[]> unsent = new ArrayDeque<>();

    /** Of the last event that it has sent or passed over. */
    private long position;

    private long offeredAt = System.nanoTime();
    private boolean unflushed;
    private boolean begun;
    private volatile boolean closed;

    private EventStream(AsyncContext exchange, Identity user, Selection selection, long position, Runnable whenDrained)
            throws IOException {
        this.exchange = exchange;
        this.out = exchange.getResponse().getOutputStream();
        this.user = user;
        this.selection = selection;
        this.position = position;
        this.whenDrained = whenDrained;
        unsent.add(Frame.heartbeat(position));
    }

    static EventStream open(AsyncContext exchange, Identity user, Selection selection, long after, Runnable whenDrained)
            throws IOException {
        var stream = new EventStream(exchange, user, selection, after, whenDrained);
        exchange.setTimeout(0);
        stream.out.setWriteListener(stream);
        return stream;
    }

    Selection selection() {
        return selection;
    }

    synchronized long position() {
        return position;
    }

    synchronized void skipTo(long later) {
        position = Math.max(position, later);
    }

    /** First called once the filters are done with the response, which is when another thread may have it. */
    @Override
    public synchronized void onWritePossible() {
        begun = true;
        pump();
        if (unsent.isEmpty()) {
            whenDrained.run();
        }
    }

    /** Whether its reader has yet to take all of the last batch. */
    synchronized boolean isBusy() {
        return !unsent.isEmpty();
    }

    /** Sends a heartbeat if one is due, and drops a reader that has stalled. */
    synchronized void keepAlive() {
        long waited = System.nanoTime() - offeredAt;
        if (isBusy() && waited > LONGEST_STALL.toNanos()) {
            close();
        } else if (!isBusy() && waited > HEARTBEAT.toNanos()) {
            offer(List.of(Frame.heartbeat(position)));
        }
    }

    /** @return false if they were more than one batch, so that some are left */
    synchronized boolean send(Collection<Frame> frames, Readers readers) {
        var batch = new ArrayList<byte[]>();
        long reached = position;
        Iterator<Frame> rest = frames.iterator();
        while (rest.hasNext() && batch.size() < LARGEST_BATCH) {
            Frame frame = rest.next();
            FeedEntry entry = frame.entry();
            reached = entry.position();
            if (selection.takes(entry) && readers.mayRead(user, entry.projectId())) {
                batch.add(frame.bytes());
            }
        }
        position = reached;
        offer(batch);
        return !rest.hasNext();
    }

    private void offer(List<byte[]> batch) {
        if (!batch.isEmpty()) {
            unsent.addAll(batch);
            offeredAt = System.nanoTime();
            pump();
        }
    }

    private void pump() {
        try {
            while (begun && !closed && out.isReady()) {
                byte[] next = unsent.poll();
                if (next != null) {
                    out.write(next);
                    unflushed = true;
                } else if (unflushed) {
                    unflushed = false;
                    out.flush();
                } else {
                    return;
                }
            }
        } catch (IOException | IllegalStateException readerLeft) {
            close();
        }
    }

    void endIfBarred(Readers readers) {
        Long project = selection.project();
        if (project != null && !readers.mayRead(user, project)) {
            close();
        }
    }

    @Override
    public void onError(Throwable failure) {
        close();
    }

    boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            try {
                exchange.complete();
            } catch (IllegalStateException endedAlready) {
                // The container has noticed first.
            }
        }
    }
}
