package dev.sluice.cli.azkaban;

import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.project.Grant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.databind.JsonNode;

/** One project. Its name and grants are as they were when it was listed; all else is read when it is asked for. */
public final class AzkabanProject {

    /**
     * A job or an embedded flow.
     *
     * @param path its name within the flow that was asked about, such as {@code sub:load}
     * @param flow the id of the flow that it is directly in
     */
    public record Job(String path, String flow, String name, Set<String> parents) {}

    private final Session session;
    private final long id;
    private final String name;
    private final List<Grant> grants;

    AzkabanProject(Session session, long id, String name, List<Grant> grants) {
        this.session = session;
        this.id = id;
        this.name = name;
        this.grants = grants;
    }

    long id() {
        return id;
    }

    public String name() {
        return name;
    }

    public List<Grant> grants() {
        return grants;
    }

    public List<String> proxyUsers() {
        return Azkaban.strings(session.ajax(call("getProxyUsers")).path("proxyUsers"));
    }

    /** Only its page has it, escaped twice. */
    public Optional<String> description() {
        String page = session.page(new Route("/manager").with("project", name));
        return Optional.ofNullable(StringUtils.substringBetween(page, "id=\"project-description\">", "</p>"))
                .map(html -> StringEscapeUtils.unescapeHtml4(StringEscapeUtils.unescapeHtml4(html)));
    }

    /** By id; none before the first upload. */
    public List<String> flows() {
        return session.ajax(call("fetchprojectflows")).path("flows").findValuesAsString("flowId").stream()
                .sorted()
                .toList();
    }

    /** @return the name under which it was uploaded */
    public String download(Path to) {
        return session.download(new Route("/manager?download=true").with("project", name), to);
    }

    public boolean isLocked(String flow) {
        return session.ajax(call("isFlowLocked").with("flowName", flow))
                .path("isLocked")
                .asBoolean(false);
    }

    public List<Job> jobs(String flow) {
        var jobs = new ArrayList<Job>();
        collect(session.ajax(call("fetchflowgraph").with("flow", flow)), flow, "", jobs);
        return jobs;
    }

    /** The JSON parser bounds the depth. */
    private static void collect(JsonNode container, String flow, String prefix, List<Job> jobs) {
        for (JsonNode node : container.path("nodes")) {
            String name = node.path("id").asString();
            jobs.add(new Job(prefix + name, flow, name, new TreeSet<>(Azkaban.strings(node.path("in")))));
            collect(node, node.path("flowId").asString(""), prefix + name + ":", jobs);
        }
    }

    /** The keys that replace all of the job's own, if any do. */
    public Optional<Map<String, String>> override(Job job) {
        JsonNode info =
                session.ajax(call("fetchJobInfo").with("flowName", job.flow()).with("jobName", job.name()));
        Map<String, String> keys = Options.texts(info.path("overrideParams"));
        return keys.isEmpty() || keys.equals(Options.texts(info.path("generalParams")))
                ? Optional.empty()
                : Optional.of(keys);
    }

    public Executions executions(String flow) {
        return new Executions(session, this, flow);
    }

    public Triggers triggers() {
        return new Triggers(session, this);
    }

    Route call(String ajax) {
        return new Route("/manager").with("ajax", ajax).with("project", name);
    }
}
