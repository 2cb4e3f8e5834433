package dev.sluice.flow.engine;

import dev.sluice.flow.properties.Layer;
import java.util.List;

/**
 * Which OS users a task may run as.
 *
 * @param confined whether someone who is no admin had a say in what it does
 * @param proxyUsers its project's
 * @param mayProxy whether any job of its run may ask for one of them
 */
public record RunAs(boolean confined, List<String> proxyUsers, boolean mayProxy) {

    /** For a task of which nothing is known. */
    public static final RunAs STRANGER = new RunAs(true, List.of(), false);

    public static final String PROXY_USER = "user.to.proxy";

    public static final String REMEDY = "start the server with --job-user NAME to run such work as another OS user, or"
            + " with --trust-all-users if everyone who may run jobs may also administer Sluice";

    /** @param deed such as "uploaded this work" */
    public static String refusal(String deed) {
        return "Someone who is not an admin %s, so it may not run as the server's own OS user, which can read the server's keys"
                .formatted(deed);
    }

    public static boolean namesProxyUser(List<Layer> layers) {
        return layers.stream().anyMatch(layer -> layer.values().containsKey(PROXY_USER));
    }
}
