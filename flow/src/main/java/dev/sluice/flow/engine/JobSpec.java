package dev.sluice.flow.engine;

import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.secret.Variables;
import java.util.List;
import java.util.Objects;

/**
 * All that the scheduler knows about what one attempt is to do. The runner puts its server-wide and job-type layers
 * below these and the keys that name local paths above, and then substitutes.
 *
 * @param name the job's plain name
 * @param flow the id of the flow that it is directly in
 * @param folder where in the project it starts; the root is {@code ""}
 * @param layers lowest first. A {@code ${job:key}} that names an ancestor's output finds it under the key
 *     {@code job:key}.
 */
public record JobSpec(String name, String type, String flow, String folder, List<Layer> layers, RunAs runAs) {

    public JobSpec {
        runAs = Objects.requireNonNullElse(runAs, RunAs.STRANGER);
    }

    /** One that has the least rights, until {@link #as} gives it its own. */
    public JobSpec(String name, String type, String flow, String folder, List<Layer> layers) {
        this(name, type, flow, folder, layers, RunAs.STRANGER);
    }

    public JobSpec as(RunAs rights) {
        return new JobSpec(name, type, flow, folder, layers, rights);
    }

    /** False for a task such as a connection test, which is in no flow and has no directory of its own. */
    public boolean belongsToRun() {
        return !flow.isEmpty();
    }

    /** A project may have many variables, and only those that the job mentions need to travel to its executor. */
    public JobSpec withoutUnusedVariables() {
        return new JobSpec(name, type, flow, folder, Variables.trim(layers), runAs);
    }
}
