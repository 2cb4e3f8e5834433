package dev.sluice.flow.template;

import dev.sluice.flow.properties.Reference;
import java.util.List;
import java.util.function.Function;

/** A reference in a script, and the kind of place that it is in. */
public record Spot(Reference reference, Place place) {

    public enum Place {
        /** A variable or a bound value can stand here. */
        VALUE,
        /** The language evaluates what stands here as arithmetic. */
        NUMBER,
        /** Only text can stand here, and it ends at a quote. */
        QUOTED,
        /** The language expands nothing here. */
        LITERAL
    }

    /** The text with something else in each spot. */
    public static String fill(String text, List<Spot> spots, Function<Spot, String> filling) {
        var filled = new StringBuilder();
        int done = 0;
        for (Spot spot : spots) {
            filled.append(text, done, spot.reference.start()).append(filling.apply(spot));
            done = spot.reference.end();
        }
        return filled.append(text, done, text.length()).toString();
    }
}
