package dev.sluice.project.secret;

import dev.sluice.contracts.secret.ConnectionView;
import dev.sluice.contracts.secret.SecretView;
import dev.sluice.contracts.secret.VariableView;
import dev.sluice.flow.secret.Sort;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A stored variable, secret or connection, without its write-only part.
 *
 * @param project the name of its owner
 */
record Entry(
        long id,
        Sort sort,
        String name,
        String description,
        String kind,
        Map<String, String> plain,
        List<String> secretKeys,
        long projectId,
        String project,
        List<String> sharedWith,
        boolean byAdmin,
        String updatedBy,
        Instant updatedAt) {

    /** The one setting of a variable or a secret. */
    static final String VALUE = "value";

    VariableView asVariable() {
        return new VariableView(
                name, plain.getOrDefault(VALUE, ""), description, project, sharedWith, updatedBy, updatedAt);
    }

    SecretView asSecret() {
        return new SecretView(name, description, project, sharedWith, updatedBy, updatedAt);
    }

    ConnectionView asConnection() {
        return new ConnectionView(
                name, kind, plain, secretKeys, description, project, sharedWith, updatedBy, updatedAt);
    }
}
