package dev.sluice.platform.access;

import dev.sluice.contracts.access.Identity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A service's own knowledge of the grants. It asks no other service. */
public interface GrantSource {

    /**
     * The project that something is in, as stored now. A deleted project has no grants.
     *
     * @param key a project's name, or the number of a run, schedule or backfill in decimal digits
     */
    Optional<ProjectGrants> find(On on, String key);

    /** What {@link #find} gave a moment ago. That may allow a call, but never refuses one. */
    default Optional<ProjectGrants> recall(On on, String key) {
        return Optional.empty();
    }

    /** The projects that have a grant to the user or to one of their groups, or that their token's scope names. */
    List<ProjectGrants> concerning(Identity user);

    /** In lower case. */
    static String[] namesInScope(Identity user) {
        List<String> names = user.scope() == null ? null : user.scope().projects();
        return Stream.ofNullable(names)
                .flatMap(List::stream)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
    }
}
