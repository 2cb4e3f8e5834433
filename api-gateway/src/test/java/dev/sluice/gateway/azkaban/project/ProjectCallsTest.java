package dev.sluice.gateway.azkaban.project;

import static dev.sluice.gateway.fixture.Samples.GRAPH;
import static dev.sluice.gateway.fixture.Samples.PROJECT;
import static dev.sluice.gateway.fixture.Samples.SALES;
import static dev.sluice.gateway.fixture.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.gateway.fixture.Client.Answer;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProjectCallsTest extends GatewayScenario {
    @BeforeEach
    void projectExists() {
        projects.answers("GET " + SALES, PROJECT);
        projects.answers("GET " + SALES + "/flows/graph?flow=nightly", GRAPH);
        projects.refuses("GET " + SALES + "/flows/graph", ErrorCode.FLOW_NOT_FOUND);
    }

    @Test
    void createIsCompactAndIgnoresAStrayAjaxName() {
        projects.answers("POST /api/v1/projects", PROJECT);

        var reply = ajax.post("/manager?action=create", "ajax=executeFlow", "name=sales", "description=é");

        assertThat(reply.text())
                .isEqualTo("{\"status\":\"success\",\"path\":\"manager?project=sales\",\"action\":\"redirect\"}");
        assertThat(projects.last().as(NewProject.class)).isEqualTo(new NewProject("sales", "é"));
    }

    @Test
    void createRefusesInAzkabansWords() {
        projects.refuses("POST /api/v1/projects", ErrorCode.PROJECT_EXISTS);

        assertReply(
                ajax.post("/manager", "action=create", "name=sales", "description=d"),
                "{status: 'error', message: 'Project already exists.'}");
        assertThat(ajax.post("/manager", "action=create", "name=sales").field("message"))
                .isEqualTo("Description cannot be empty.");
        assertThat(ajax.post("/manager", "action=create", "name=1a", "description=d")
                        .field("message"))
                .startsWith("Project names must start with a letter");
    }

    @Test
    void theOutcomeOfADeleteTravelsInACookieToThePageThatShowsItOnce() {
        projects.answers("DELETE " + SALES, Map.of());
        projects.answers("GET /api/v1/projects", new Page<>(List.of(), null));

        var deleted = ajax.get("/manager", "delete=true", "project=sales");
        String notice = deleted.header("Set-Cookie").split(";", 2)[0];
        var page = ajax.with("Cookie", notice + "; " + Gateway.COOKIE + "=" + SESSION)
                .get(deleted.header("Location"));

        assertThat(deleted.status()).isEqualTo(302);
        assertThat(notice).isEqualTo("azkaban.success.message=\"Project 'sales' was successfully deleted.\"");
        assertThat(page.text()).contains("Project 'sales' was successfully deleted");
        assertThat(page.header("Set-Cookie")).startsWith("azkaban.success.message=; Path=/; Max-Age=0");
    }

    @Test
    void aNameThatNoProjectCanHaveReachesNeitherAPathNorAHeader() {
        var reply = ajax.get("/manager", "delete=true", "project=../sales\";,\r\n报");

        assertThat(reply.header("Set-Cookie"))
                .startsWith("azkaban.failure.message=\"Project ../sales?????? doesn't exist.\";");
        assertThat(projects.lines()).isEmpty();
    }

    @Test
    void theGraphIsNestedAndSortedInAzkabansLayout() {
        assertThat(call("fetchflowgraph", "flow=nightly").text()).isEqualTo("""
                {
                  "project" : "sales",
                  "projectId" : 12,
                  "flow" : "nightly",
                  "nodes" : [ {
                    "id" : "pull",
                    "type" : "command"
                  }, {
                    "id" : "sub",
                    "type" : "flow",
                    "in" : [ "pull" ],
                    "flowId" : "nightly:sub",
                    "flow" : "nightly:sub",
                    "nodes" : [ {
                      "id" : "sum",
                      "type" : "noop"
                    } ]
                  }, {
                    "id" : "tidy",
                    "type" : "command",
                    "in" : [ "pull", "sub" ],
                    "condition" : "all_done"
                  } ]
                }""");
    }

    @Test
    void jobsAreListedByTheLongestPathToThem() {
        assertThat(call("fetchflowjobs", "flow=nightly").json().path("nodes")).isEqualTo(json("""
                [{id: 'pull', level: 0, dependencies: [], dependents: ['tidy', 'sub']},
                 {id: 'sub', level: 1, dependencies: ['pull'], dependents: ['tidy']},
                 {id: 'tidy', level: 2, dependencies: ['sub', 'pull'], dependents: []}]"""));
    }

    @Test
    void errorsComeWithStatus200BesideTheProject() {
        projects.refuses("GET /api/v1/projects/gone", ErrorCode.PROJECT_NOT_FOUND);

        assertReply(
                call("fetchflowgraph", "flow=x"),
                "{project: 'sales', projectId: 12, error: 'Flow x not found in project sales'}");
        assertReply(
                ajax.get("/manager", "ajax=fetchprojectflows", "project=gone"),
                "{project: 'gone', error: \"Project gone doesn't exist.\"}");
        assertThat(call("fetchflowdetails", "flow=x").field("error")).isEqualTo("Flow x not found.");
        assertThat(call("fetchflowgraph").field("error")).isEqualTo("Missing required parameter 'flow'.");
        assertThat(call("nothing").field("error")).isEqualTo("Cannot execute command nothing");
        assertThat(call("fetchProjectLogs", "size=lots").field("error")).contains("'size' must be a whole number");
    }

    @Test
    void anOverrideKeepsOddNamesAndKeys() {
        projects.answers("PUT " + SALES + "/flows/job/override", Map.of());

        call("setJobOverrideProperty", "flowName=a&b", "jobName={c}+d", "jobOverride[x[0]]=1=2");

        assertThat(projects.last().line()).endsWith("?flow=a%26b&job=%7Bc%7D%2Bd");
        assertThat(projects.last().as(JobOverride.class).properties()).isEqualTo(Map.of("x[0]", "1=2"));
    }

    @Test
    void aLongLogIsGatheredFromSeveralPages() {
        var event = new ProjectEvent(1, at(5), "admin", ProjectEvent.Type.USER_GRANT, "Granted");
        projects.answers("GET " + SALES + "/log?limit=1000&skip=7", new Page<>(Collections.nCopies(1000, event), "c"));
        projects.answers("GET " + SALES + "/log?limit=1&cursor=c", new Page<>(List.of(event), "d"));

        var rows = call("fetchProjectLogs", "size=1001", "skip=7").json().path("logData");

        assertThat(rows).hasSize(1001);
        assertThat(rows.get(1000)).isEqualTo(json("['admin', 5, 'USER_PERMISSION', 'Granted']"));
    }

    @Test
    void aGrantIsAddedOnlyOnceAndOnlyForAUserWhoExists() {
        projects.answers("PUT " + SALES + "/grants", PROJECT);

        assertThat(grant("addPermission", "ops", true, true).field("error"))
                .isEqualTo("Group permission already exists.");
        assertThat(grant("addPermission", "ops", false, true).field("error")).isEqualTo("User is invalid.");
        assertReply(grant("addPermission", "bi", true, true), "{project: 'sales', projectId: 12}");
        assertThat(projects.last().as(Grant.class))
                .isEqualTo(new Grant(Grant.Kind.GROUP, "bi", List.of(Permission.READ)));
    }

    @Test
    void changingAGrantToNothingRemovesIt() {
        grant("changePermission", "ops", true, false);

        assertThat(projects.last().line()).isEqualTo("DELETE " + SALES + "/grants?kind=GROUP&name=ops");
    }

    @Test
    void projectsAreListedWithTheirGrants() {
        projects.answers("GET /api/v1/projects", new Page<>(List.of(PROJECT), null));

        assertReply(ajax.get("/index", "ajax=fetchuserprojects"), """
                {projects: [{projectId: 12, projectName: 'sales', createdBy: 'bo', createdTime: 1,
                  userPermissions: [{first: 'admin', second: {types: ['ADMIN']}}],
                  groupPermissions: [{first: 'ops', second: {types: ['READ']}}]}]}""");
        assertThat(projects.last().line()).contains("user=admin");
    }

    private static Answer grant(String call, String name, boolean group, boolean read) {
        return call(
                call,
                "name=" + name,
                "group=" + group,
                "permissions[read]=" + read,
                "permissions[admin]=false",
                "permissions[write]=false",
                "permissions[execute]=false",
                "permissions[schedule]=false");
    }

    private static Answer call(String name, String... parameters) {
        return ajax.get(
                "/manager",
                Stream.concat(Stream.of("ajax=" + name, "project=sales"), Stream.of(parameters))
                        .toArray(String[]::new));
    }
}
