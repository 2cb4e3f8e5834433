package dev.sluice.flow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import org.apache.commons.lang3.Strings;

/** The addresses of a server's pages, as Azkaban has them. */
public record Links(URI server) {
    String base() {
        return Strings.CS.removeEnd(server.toString(), "/");
    }

    public String flow(String project, String flow) {
        return base() + "/manager?project=" + encode(project) + "&flow=" + encode(flow);
    }

    String jobOfFlow(String project, String flow, String job) {
        return flow(project, flow) + "&job=" + encode(job);
    }

    public String run(long run) {
        return base() + "/executor?execid=" + run;
    }

    String jobOfRun(long run, String job) {
        return run(run) + "&job=" + encode(job);
    }

    public String attempt(long run, String job, int attempt) {
        return jobOfRun(run, job) + "&attempt=" + attempt;
    }

    private static String encode(String name) {
        return URLEncoder.encode(name, UTF_8);
    }
}
