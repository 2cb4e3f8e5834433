package dev.sluice.flow.engine;

import static java.util.stream.Collectors.joining;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.properties.Lists;
import java.net.URI;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The keys that tell a job about its run and itself. */
final class BuiltInProperties {
    static final String SOURCE = "built-in";

    private static final DateTimeFormatter TIMESTAMP = pattern("yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
    private static final Map<String, DateTimeFormatter> START_PARTS = Map.of(
            "azkaban.flow.start.timestamp", TIMESTAMP,
            "azkaban.flow.start.year", pattern("yyyy"),
            "azkaban.flow.start.month", pattern("MM"),
            "azkaban.flow.start.day", pattern("dd"),
            "azkaban.flow.start.hour", pattern("HH"),
            "azkaban.flow.start.minute", pattern("mm"),
            "azkaban.flow.start.second", pattern("ss"),
            "azkaban.flow.start.milliseconds", pattern("SSS"),
            "azkaban.flow.start.timezone", pattern("VV"));

    private BuiltInProperties() {}

    private static DateTimeFormatter pattern(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    }

    /** Sluice's own keys, which go lowest so that they cannot change what an Azkaban project sees. */
    static Layer ofRun(RunSettings run) {
        var values =
                new LinkedHashMap<>(DateProperties.of(run.dates(), run.kind()).values());
        values.put("run.id", Long.toString(run.id()));
        values.put("run.label", run.label());
        return Layer.ofData(SOURCE, values);
    }

    static Layer ofItem(String name, int index, String item) {
        var values = new LinkedHashMap<String, String>();
        Lists.membersOf(item).forEach((key, value) -> values.put(name + "." + key, value));
        values.put(name, item);
        values.putIfAbsent(name + ".index", Integer.toString(index));
        return Layer.ofData(SOURCE, values);
    }

    static Layer ofFlow(RunSettings run, String flow, Instant startedAt) {
        RunSettings.Project project = run.project();
        var values = new LinkedHashMap<String, String>();
        values.put("azkaban.flow.flowid", flow);
        values.put("azkaban.flow.execid", Long.toString(run.id()));
        values.put("azkaban.flow.uuid", run.uuid().toString());
        values.put("azkaban.flow.submituser", run.submittedBy());
        values.put("azkaban.flow.executionsource", run.kind() == RunKind.MANUAL ? "adhoc" : "schedule");
        values.put("azkaban.flow.projectid", Long.toString(project.id()));
        values.put("azkaban.flow.projectname", project.name());
        values.put("azkaban.flow.projectversion", Integer.toString(project.version()));
        values.put("azkaban.flow.projectlastchangedby", project.uploadedBy());
        values.put(
                "azkaban.flow.projectlastchangeddate",
                Long.toString(project.uploadedAt().toEpochMilli()));
        var start = (run.kind().replaysThePast() ? run.dates().due() : startedAt)
                .atZone(run.server().zone());
        START_PARTS.forEach((key, format) -> values.put(key, format.format(start)));
        return Layer.ofData(SOURCE, values);
    }

    static Layer ofJob(Node job, int attempt) {
        var values = new LinkedHashMap<String, String>();
        values.put("azkaban.job.id", job.name());
        values.put("azkaban.job.attempt", Integer.toString(attempt));
        values.put("azkaban.job.innodes", names(job.parents()));
        values.put("azkaban.job.outnodes", names(job.children()));
        if (!job.path().equals(job.name())) {
            values.put("azkaban.flow.nested.path", job.path());
        }
        return Layer.ofData(SOURCE, values);
    }

    static Layer links(RunSettings run, String flow, Node job, int attempt) {
        URI server = run.server().url();
        if (server == null) {
            return Layer.ofData(SOURCE, Map.of());
        }
        var links = new Links(server);
        String project = run.project().name();
        return Layer.ofData(
                SOURCE,
                Map.of(
                        "azkaban.url",
                        links.base(),
                        "azkaban.webserverhost",
                        Objects.toString(server.getHost(), ""),
                        "azkaban.link.execution.url",
                        links.run(run.id()),
                        "azkaban.link.jobexec.url",
                        links.jobOfRun(run.id(), job.path()),
                        "azkaban.link.attempt.url",
                        links.attempt(run.id(), job.path(), attempt),
                        "azkaban.link.workflow.url",
                        links.flow(project, flow),
                        "azkaban.link.job.url",
                        links.jobOfFlow(project, flow, job.path())));
    }

    private static String names(List<Node> nodes) {
        return nodes.stream().map(Node::name).collect(joining(","));
    }
}
