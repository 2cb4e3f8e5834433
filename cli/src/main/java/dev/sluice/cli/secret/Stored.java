package dev.sluice.cli.secret;

import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a secret, a variable or a connection. */
class Stored {
    @Parameters(index = "0", paramLabel = "PROJECT")
    String project;

    @Parameters(index = "1", paramLabel = "NAME")
    String name;

    final Route in(String sort) {
        return Route.to("/projects/{}/{}/{}", project, sort, name);
    }

    /** Those of a command that sets one. What is left out stays as it is. */
    static final class Described extends Stored {
        @Option(names = "--description", paramLabel = "TEXT", description = "What it is for.")
        @Nullable
        String description;

        @Option(
                names = "--share-with",
                paramLabel = "PROJECT",
                split = ",",
                description = "All the other projects whose jobs may use it; '' for none.")
        private @Nullable List<String> sharedWith;

        @Nullable
        List<String> sharedWith() {
            return Text.names(sharedWith);
        }
    }
}
