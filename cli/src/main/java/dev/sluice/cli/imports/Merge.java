package dev.sluice.cli.imports;

import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Decides, for one thing at a time, whether Azkaban's state is written. The notes hold a digest of the state that both
 * sides last had, and Sluice's is replaced only while it still is that.
 */
final class Merge {
    private static final String ABSENT = "";
    private static final JsonMapper SORTED = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    /** @param name empty if a project has only one of the kind */
    record Thing(String kind, String name) {
        @Override
        public String toString() {
            return (kind + " " + name).strip();
        }
    }

    private final Notes notes;
    private final Findings findings;
    private final boolean dryRun;
    private final boolean overwrite;

    Merge(Move move, Notes notes, Findings findings) {
        this.notes = notes;
        this.findings = findings;
        this.dryRun = move.dryRun();
        this.overwrite = move.overwrite();
    }

    /**
     * Either state is null if that side has no such thing.
     *
     * @return whether Sluice now has Azkaban's state, or would have
     */
    boolean offer(Thing thing, @Nullable Object theirs, @Nullable Object ours, Runnable write) {
        String wanted = digest(theirs);
        String present = digest(ours);
        // A write may have gone through just before the importer was broken off.
        if (present.equals(wanted) || present.equals(notes.get(pending(thing)))) {
            agree(thing, ours);
        }
        if (present.equals(wanted)) {
            return true;
        }
        String last = Objects.requireNonNullElse(notes.get(thing.toString()), ABSENT);
        if (!present.equals(last) && !overwrite) {
            if (wanted.equals(last)) {
                findings.note("The %s has been changed in Sluice, and stays so.", thing);
            } else {
                findings.warn(
                        "The %s has been changed on both sides. Sluice's stays, unless you give --overwrite.", thing);
            }
            return false;
        }
        boolean written = dryRun
                || findings.attempt("The " + thing + ": ", () -> {
                    notes.set(pending(thing), wanted);
                    notes.save();
                    write.run();
                });
        if (written) {
            agree(thing, theirs);
            findings.changed(thing.kind(), 1);
        }
        return written;
    }

    /** Takes this state for the importer's own. */
    void agree(Thing thing, @Nullable Object state) {
        notes.set(thing.toString(), state == null ? null : digest(state));
        notes.set(pending(thing), null);
    }

    boolean hasWritten(Thing thing) {
        return notes.get(thing.toString()) != null || notes.get(pending(thing)) != null;
    }

    /** Whether it is the state of anything that the importer has written. */
    boolean isOwn(Object state) {
        return notes.values().contains(digest(state));
    }

    private static String pending(Thing thing) {
        return "writing " + thing;
    }

    private static String digest(@Nullable Object state) {
        return state == null ? ABSENT : DigestUtils.sha256Hex(SORTED.writeValueAsBytes(state));
    }
}
