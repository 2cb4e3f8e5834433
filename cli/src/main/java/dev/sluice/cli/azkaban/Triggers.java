package dev.sluice.cli.azkaban;

import dev.sluice.cli.remote.Route;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The schedules that are written in a project's flow files. */
public final class Triggers {
    private static final Set<String> UNDER_WAY = Set.of("RUNNING", "CANCELLING");

    private final Session session;
    private final AzkabanProject project;

    Triggers(Session session, AzkabanProject project) {
        this.session = session;
        this.project = project;
    }

    /** Whether Azkaban has the flow's trigger, and has not paused it. */
    public boolean fires(String flow) {
        JsonNode trigger = fetch(flow);
        if (trigger.isMissingNode()) {
            return false;
        }
        if (trigger.has("isPaused")) {
            return !trigger.path("isPaused").asBoolean();
        }
        // Only its page tells, by the button that it offers.
        return !session.page(new Route("/flowtrigger"))
                .contains("resumeTrigger('%d', '%s')".formatted(project.id(), flow));
    }

    /** Whether it has fired, and will start a run once its dependencies are there. */
    public boolean waits(String flow) {
        if (fetch(flow).path("dependencies").asString("[]").equals("[]")) {
            return false;
        }
        return session
                .ajax(new Route("/flowtriggerinstance?ajax=fetchTriggerInstances")
                        .with("project", project.name())
                        .with("flow", flow)
                        .with("start", 0)
                        .with("length", 1000))
                .path("executions")
                .findValuesAsString("status")
                .stream()
                .anyMatch(UNDER_WAY::contains);
    }

    private JsonNode fetch(String flow) {
        return session.ajax(new Route("/flowtrigger?ajax=fetchTrigger")
                        .with("projectId", project.id())
                        .with("flowId", flow))
                .path("flowTrigger");
    }
}
