package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.secret.ConnectionRequest;
import dev.sluice.contracts.secret.ConnectionTestResult;
import dev.sluice.contracts.secret.QueryRequest;
import dev.sluice.contracts.secret.QueryResult;
import dev.sluice.embedded.Database;
import dev.sluice.embedded.TestServers;
import dev.sluice.systemtests.fixture.Project;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
    private static final Database SHOP = TestServers.freshDatabase("shop");

    private static Project connected(String password) {
        Project project = API.create(Project.named("shop").file("load.flow", """
                nodes:
                  - name: list
                    type: sql
                    config: {connection: dwh, outputs: lists, sql: "select unnest(array['a,b', 'it''s']) as part"}
                  - name: create
                    type: sql
                    config: {connection: dwh, sql: "create table loaded (part text, day date)"}
                  - name: load
                    type: sql
                    dependsOn: [list, create]
                    forEach: ${list:part}
                    config: {connection: dwh, sql: "insert into loaded values (:item, null)"}
                """));
        var settings = Map.of("url", SHOP.url(), "user", SHOP.name(), "password", password);
        API.put(new ConnectionRequest("jdbc", settings, null, null, null), dwhOf(project));
        return project;
    }

    private static String dwhOf(Project project) {
        return "/projects/" + project.name() + "/connections/dwh";
    }

    private static QueryResult query(Project project, String sql, Integer maxRows) {
        return API.post(QueryResult.class, new QueryRequest(sql, maxRows, null), dwhOf(project) + "/query");
    }

    @Test
    void whatJobsHaveLoadedCanBeQueriedButNotChangedAndEachQueryIsAudited() {
        Project project = connected(SHOP.password());
        assertThat(API.post(ConnectionTestResult.class, Map.of(), dwhOf(project) + "/test")
                        .ok())
                .isTrue();
        API.run(project, "load").succeeds();

        QueryResult result = query(project, "select part, day from loaded where '${x}' <> ':y' order by part", null);
        assertThat(result.columns()).extracting(QueryResult.QueryColumn::type).containsExactly("text", "date");
        assertThat(result.rows()).isEqualTo(List.of(Arrays.asList("a,b", null), Arrays.asList("it's", null)));
        assertThat(result.truncated()).isFalse();
        assertThat(query(project, "table loaded", 1).truncated()).isTrue();
        assertThatThrownBy(() -> query(project, "delete from loaded", null))
                .hasMessageContainingAll("422", "only read");
        assertThatThrownBy(() -> query(project, "select 1", 10_001)).hasMessageContaining("sluice.limits.query-rows");
        await("the audit trail")
                .untilAsserted(() -> assertThat(API.get(String.class, "/audit?project={name}", project.name()))
                        .contains("queryConnection", "on dwh: table loaded", "on dwh: delete from loaded"));
    }

    @Test
    void aConnectionThatDoesNotWorkSaysWhy() {
        Project project = connected("not the password");
        ConnectionTestResult test = API.post(ConnectionTestResult.class, Map.of(), dwhOf(project) + "/test");

        assertThat(test.ok()).isFalse();
        assertThat(test.message()).contains("password authentication failed");
        assertThatThrownBy(() -> API.post(Object.class, Map.of(), dwhOf(project) + "2/test"))
                .hasMessageContaining("has no connection 'dwh2'");
    }
}
