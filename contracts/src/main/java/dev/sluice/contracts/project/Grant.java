package dev.sluice.contracts.project;

import dev.sluice.contracts.access.Permission;
import java.util.List;

/**
 * What a user or a group may do in a project. Names are taken as given: the gateway knows who exists.
 *
 * <ul>
 *   <li>{@code PUT /{project}/grants} adds or replaces one, and gives the {@link ProjectView}
 *   <li>{@code DELETE /{project}/grants?kind&name} gives the same, or NOT_FOUND
 * </ul>
 *
 * @param permissions at least one, and not CREATEPROJECTS. ADMIN includes the others, so it is shown alone.
 */
public record Grant(Kind kind, String name, List<Permission> permissions) {

    public enum Kind {
        USER,
        GROUP
    }
}
