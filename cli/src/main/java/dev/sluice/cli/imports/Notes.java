package dev.sluice.cli.imports;

import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.imports.ImportNotes;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What earlier runs of the importer have left with the server. In a dry run nothing is saved. */
final class Notes {
    private final Move move;
    private final Route route;
    private final Map<String, String> notes = new HashMap<>();
    private Map<String, String> saved = Map.of();

    private Notes(Move move, Route route) {
        this.move = move;
        this.route = route;
    }

    static Notes ofServer(Move move) {
        return new Notes(move, Route.to("/imports/notes")).load();
    }

    static Notes of(Move move, String project) {
        return blank(move, project).load();
    }

    static Notes blank(Move move, String project) {
        return new Notes(move, Route.to("/imports/projects/{}/notes", project));
    }

    private Notes load() {
        saved = move.sluice().server().get(route, ImportNotes.class).notes();
        notes.putAll(saved);
        return this;
    }

    @Nullable
    String get(String key) {
        return notes.get(key);
    }

    Collection<String> values() {
        return notes.values();
    }

    /** Null removes it. */
    void set(String key, @Nullable String value) {
        notes.compute(key, (unused, old) -> value);
    }

    void save() {
        if (!move.dryRun() && !notes.equals(saved)) {
            move.sluice().put(route, new ImportNotes(notes));
            saved = Map.copyOf(notes);
        }
    }
}
