package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.secret.Variables;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Keys that a person has put in place of a node's own. They are asked for as each job starts, so reach live runs. */
@FunctionalInterface
public interface Overrides {
    Overrides NONE = node -> Optional.empty();

    Optional<Map<String, String>> of(Node node);

    /** The project's variables, which people change beside its files too. */
    default Layer variables() {
        return Variables.NONE;
    }

    default Overrides withVariables(Supplier<Layer> current) {
        return new Overrides() {
            @Override
            public Optional<Map<String, String>> of(Node node) {
                return Overrides.this.of(node);
            }

            @Override
            public Layer variables() {
                return current.get();
            }
        };
    }
}
