package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.secret.Mask;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attempt's log: what it printed, and then why it failed. It only grows, and a byte at a given offset never changes.
 *
 * <p>Of a log past its cap the middle is dropped. Which bytes are the last is known only at the end, so until then the
 * log stops at its head.
 *
 * <p>Secrets are masked as it is read. What may be the beginning of one is held back until the rest has been printed.
 */
public final class AttemptLog {
    static final long SMALLEST_CAP = 64 << 10;

    private static final System.Logger LOG = System.getLogger(AttemptLog.class.getName());
    private static final long LONGEST_TAIL = 64 << 20;
    private static final long ROOM_FOR_REMARKS = 4L * Verdicts.LONGEST_REASON;

    private final Path file;
    private final Mask mask;
    private final long head;
    private final long tail;
    private long printed;
    private long judged;
    private long judgedWhenPrinted;
    private long freed;
    private boolean frozen;
    private @Nullable List<Part> parts;

    /** A stretch of the file, or a remark of Sluice's. */
    private record Part(long position, long length, byte @Nullable [] remark) {

        static Part remark(String text) {
            byte[] bytes = text.getBytes(UTF_8);
            return new Part(0, bytes.length, bytes);
        }
    }

    AttemptLog(Path file, long cap, Mask mask) {
        this.mask = mask;
        this.file = file;
        tail = Math.min(cap / 2, LONGEST_TAIL);
        head = cap - tail - ROOM_FOR_REMARKS;
    }

    /** Whether its length is final. Ask this before the length. */
    public synchronized boolean isComplete() {
        return parts != null;
    }

    /** How many bytes can be read now. */
    public synchronized long length() {
        if (parts == null) {
            return Math.min(judge(), head);
        }
        return parts.stream().mapToLong(Part::length).sum();
    }

    /** Up to {@code limit} bytes; fewer only at the present end. */
    public byte[] read(long offset, int limit) throws IOException {
        List<Part> readable;
        long available;
        long end;
        synchronized (this) {
            available = length();
            end = printed;
            readable = parts == null ? List.of(new Part(0, available, null)) : parts;
        }
        var bytes = ByteBuffer.allocate((int) Math.max(0, Math.min(limit, available - offset)));
        long skip = offset;
        for (Part part : readable) {
            int count = (int) Math.max(0, Math.min(bytes.remaining(), part.length() - skip));
            byte[] remark = part.remark();
            if (count > 0 && remark != null) {
                bytes.put(remark, (int) skip, count);
            } else if (count > 0) {
                readMasked(part.position() + skip, bytes.slice(bytes.position(), count), end);
                bytes.position(bytes.position() + count);
            }
            skip = Math.max(0, skip - part.length());
        }
        return bytes.array();
    }

    /** Stops counting what is printed, and says how much that was. */
    synchronized long freeze() {
        measure();
        frozen = true;
        return printed;
    }

    synchronized void complete(long finalPrinted, @Nullable String reason) {
        printed = finalPrinted;
        frozen = true;
        var whole = new ArrayList<Part>();
        long dropped = printed - head - tail;
        if (dropped <= 0) {
            whole.add(new Part(0, printed, null));
        } else {
            whole.add(new Part(0, head, null));
            whole.add(Part.remark(
                    "\n[sluice] " + dropped + " bytes were dropped here, because the log passed its limit of "
                            + (head + tail + ROOM_FOR_REMARKS) + " bytes.\n"));
            whole.add(new Part(printed - tail, tail, null));
        }
        if (reason != null) {
            whole.add(Part.remark((endsWithLine() ? "" : "\n") + "[sluice] " + reason + "\n"));
        }
        parts = whole;
    }

    /** Gives the disk back what will be dropped anyway, where the machine can make a hole in a file. */
    synchronized void freeDropped() {
        // A secret may lie across either edge.
        long dropped = measure() - head - tail - 2L * mask.reach();
        if (dropped - freed < tail) {
            return;
        }
        freed = dropped;
        try {
            new ProcessBuilder(
                            "fallocate",
                            "-p",
                            "-o",
                            "" + (head + mask.reach()),
                            "-l",
                            "" + dropped,
                            FileNames.toText(file))
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "Without fallocate, a log takes its whole size on disk until its job ends", e);
        }
    }

    /** How many bytes are known to be part of a secret or not, whatever is printed next. */
    private long judge() {
        long end = measure();
        if (mask.reach() == 0) {
            return end;
        }
        if (end > judgedWhenPrinted) {
            var last = ByteBuffer.allocate((int) Math.min(end, mask.reach()));
            try {
                readFile(end - last.capacity(), last);
                judged = Math.max(judged, end - mask.undecided(last.array()));
                judgedWhenPrinted = end;
            } catch (IOException e) {
                LOG.log(Level.DEBUG, "The end of a log could not be read, so it is held back for now", e);
            }
        }
        return judged;
    }

    /** @param end how much of the file counts */
    private void readMasked(long position, ByteBuffer target, long end) throws IOException {
        if (mask.reach() == 0) {
            readFile(position, target);
            return;
        }
        long from = Math.max(0, position - mask.reach());
        var around = ByteBuffer.allocate((int) (Math.min(end, position + target.remaining() + mask.reach()) - from));
        readFile(from, around);
        mask.overwrite(around.array());
        target.put(around.array(), (int) (position - from), target.remaining());
    }

    private long measure() {
        if (!frozen) {
            try {
                printed = Math.max(printed, Files.size(file));
            } catch (IOException e) {
                // An attempt that never began has no file.
                return printed;
            }
        }
        return printed;
    }

    private boolean endsWithLine() {
        if (printed == 0) {
            return true;
        }
        var last = ByteBuffer.allocate(1);
        try {
            readFile(printed - 1, last);
        } catch (IOException e) {
            return false;
        }
        return last.get(0) == '\n';
    }

    /** What someone has cut from the file is left as zeros, so that the offsets hold. */
    private void readFile(long position, ByteBuffer target) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            channel.position(position);
            int count = 0;
            while (target.hasRemaining() && count >= 0) {
                count = channel.read(target);
            }
        } catch (NoSuchFileException e) {
            LOG.log(Level.WARNING, "The log file {0} has been deleted", file);
        }
    }
}
