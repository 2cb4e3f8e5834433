package dev.sluice.gateway.azkaban.rest;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.project.JobView;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectDescription;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.platform.problem.ApiException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.DeleteExchange;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import org.springframework.web.service.annotation.PutExchange;

/** The project service. A {@code project} goes into a path, so it must be a {@link #possible} name. */
@HttpExchange("/api/v1/projects")
public interface ProjectApi {
    Pattern NAME = Pattern.compile("[a-zA-Z][\\w|-]*");

    /** Keeps text such as {@code ..} or {@code a/b} from naming another route. */
    static String possible(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new ApiException(ErrorCode.PROJECT_NOT_FOUND, "No project can have the name '" + name + "'.");
        }
        return name;
    }

    /** Takes any text. */
    default ProjectView find(String name) {
        return get(possible(name));
    }

    @GetExchange
    Page<ProjectView> list(@RequestParam @Nullable String user, @RequestParam Map<String, Object> page);

    @PostExchange
    ProjectView create(@RequestBody NewProject project);

    @GetExchange("/{project}")
    ProjectView get(@PathVariable String project);

    @DeleteExchange("/{project}")
    void delete(@PathVariable String project);

    @PutExchange("/{project}/description")
    void describe(@PathVariable String project, @RequestBody ProjectDescription description);

    @GetExchange("/{project}/log")
    Page<ProjectEvent> log(@PathVariable String project, @RequestParam Map<String, Object> page);

    @PostExchange(url = "/{project}/versions", contentType = "application/zip", headers = "Expect=100-continue")
    VersionReport upload(@PathVariable String project, @RequestParam String fileName, @RequestBody Resource zip);

    @GetExchange("/{project}/versions/{version}")
    VersionReport version(@PathVariable String project, @PathVariable String version);

    /** The caller closes it. */
    @GetExchange("/{project}/versions/{version}/archive")
    InputStream archive(@PathVariable String project, @PathVariable int version);

    @GetExchange("/{project}/flows")
    List<FlowView> flows(@PathVariable String project);

    @GetExchange("/{project}/flows/graph")
    FlowGraph wholeGraph(@PathVariable String project, @RequestParam String flow);

    default FlowGraph graph(String project, String flow) {
        return WithoutTriggers.of(wholeGraph(project, flow));
    }

    @GetExchange("/{project}/flows/lock")
    FlowLock lock(@PathVariable String project, @RequestParam String flow);

    @PutExchange("/{project}/flows/lock")
    FlowLock setLock(@PathVariable String project, @RequestParam String flow, @RequestBody FlowLock lock);

    @GetExchange("/{project}/flows/job")
    JobView job(@PathVariable String project, @RequestParam String flow, @RequestParam String job);

    @PutExchange("/{project}/flows/job/override")
    JobView override(
            @PathVariable String project,
            @RequestParam String flow,
            @RequestParam String job,
            @RequestBody JobOverride override);

    @PutExchange("/{project}/grants")
    void grant(@PathVariable String project, @RequestBody Grant grant);

    @DeleteExchange("/{project}/grants")
    void revoke(@PathVariable String project, @RequestParam Grant.Kind kind, @RequestParam String name);

    @PutExchange("/{project}/proxy-users")
    ResponseEntity<Void> addProxyUser(@PathVariable String project, @RequestParam String name);

    @DeleteExchange("/{project}/proxy-users")
    void removeProxyUser(@PathVariable String project, @RequestParam String name);
}
