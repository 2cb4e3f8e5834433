package dev.sluice.project.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.execution.AttemptSecrets;
import dev.sluice.contracts.execution.AttemptSecrets.OpenConnection;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.secret.ConnectionView;
import dev.sluice.contracts.secret.SecretView;
import dev.sluice.contracts.secret.VariableView;
import dev.sluice.flow.project.Problem;
import dev.sluice.platform.testing.TestLogin;
import dev.sluice.project.Api;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import dev.sluice.project.Zip;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

class EntriesTest extends ServiceScenario {

    private static final String URL = "jdbc:postgresql://db/sales?user=etl&password=hunter2";

    @Autowired
    private JdbcClient sql;

    private TestProject sales;
    private TestProject crm;

    @BeforeEach
    void makeProjects() {
        sales = newProject();
        crm = newProject();
    }

    @Test
    void whatIsSecretIsInNoReplyAndNoRowHoweverItWasGiven() {
        put(sales, "/secrets/TOKEN", Map.of("value", "hunter2"));
        var settings = Map.of("url", URL, "Password", "hunter2", "user", "etl");
        var connection = put(
                        sales,
                        "/connections/dwh",
                        Map.of("kind", " JDBC", "settings", settings, "secrets", Map.of("pin", "hunter2")))
                .as(ConnectionView.class);

        assertThat(connection.settings()).isEqualTo(Map.of("user", "etl"));
        assertThat(connection.secrets()).containsExactly("Password", "pin", "url");
        for (String path : List.of("/secrets", "/secrets/TOKEN", "/connections", "/connections/dwh", "/log")) {
            assertThat(sales.api().get(path).ok()).asString().doesNotContain("hunter2");
        }
        assertThat(sql.sql("select e::text || encode(sealed, 'escape') from entry e where project_id = ?")
                        .param(sales.id())
                        .query(String.class)
                        .list())
                .hasSize(2)
                .noneMatch(row -> row.contains("hunter2"));
        assertThat(fetchedBy(sales).connections().get("dwh"))
                .isEqualTo(new OpenConnection(
                        "jdbc", Map.of("user", "etl"), Map.of("url", URL, "Password", "hunter2", "pin", "hunter2")));
    }

    @Test
    void whatARequestLeavesOutStays() {
        var secrets = Map.of("password", "hunter2", "pin", "1234");
        put(sales, "/connections/dwh", Map.of("kind", "jdbc", "settings", Map.of("url", URL), "secrets", secrets));
        put(sales, "/secrets/TOKEN", Map.of("value", "first", "sharedWith", List.of(crm.name())));

        put(sales, "/connections/dwh", Map.of("settings", Map.of("url", "jdbc:postgresql://new/sales")));
        put(sales, "/connections/dwh", Map.of("secrets", Collections.singletonMap("pin", null)));
        put(sales, "/secrets/TOKEN", Map.of("value", "second"));
        put(sales, "/secrets/TOKEN", Map.of("description", "For the shop"));

        assertThat(fetchedBy(sales).connections().get("dwh"))
                .isEqualTo(new OpenConnection(
                        "jdbc", Map.of("url", "jdbc:postgresql://new/sales"), Map.of("password", "hunter2")));
        assertThat(fetchedBy(crm).secrets()).isEqualTo(Map.of("TOKEN", "second"));
    }

    @Test
    void anAttemptGetsOnlyWhatItsProjectMayUseAndItsOwnFirst() {
        put(sales, "/secrets/TOKEN", Map.of("value", "of sales"));
        assertThat(fetchedBy(crm).secrets()).isEmpty();

        put(sales, "/secrets/TOKEN", Map.of("sharedWith", List.of(crm.name())));
        assertThat(fetchedBy(crm).secrets()).containsValue("of sales");
        assertThat(crm.api().get("/secrets").asListOf(SecretView.class))
                .singleElement()
                .matches(view ->
                        view.project().equals(sales.name()) && view.sharedWith().isEmpty());
        assertThat(crm.api().delete("/secrets/TOKEN").refused(ErrorCode.CONFLICT))
                .contains("belongs to project");

        put(crm, "/secrets/TOKEN", Map.of("value", "of crm"));
        assertThat(fetchedBy(crm).secrets()).containsValue("of crm");
        assertThat(fetchedBy(sales).secrets()).containsValue("of sales");

        crm.api().delete("/secrets/TOKEN").ok();
        put(sales, "/secrets/TOKEN", Map.of("sharedWith", List.of()));
        assertThat(fetchedBy(crm).secrets()).isEmpty();
    }

    @Test
    void theSchedulerHasVariablesAndTheKindsOfConnectionsBeforeTheReply() {
        put(sales, "/variables/region", Map.of("value", "eu", "sharedWith", List.of(crm.name())));
        put(sales, "/connections/dwh", Map.of("kind", "jdbc", "settings", Map.of("url", URL)));
        put(sales, "/secrets/TOKEN", Map.of("value", "hunter2"));

        assertThat(scheduler.state(sales.id()).values())
                .isEqualTo(new ProjectState.Values(Map.of("region", "eu"), Map.of("dwh", "jdbc")));
        assertThat(scheduler.state(crm.id()).values().variables()).isEqualTo(Map.of("region", "eu"));
        assertThat(crm.api().get("/variables/region").as(VariableView.class).value())
                .isEqualTo("eu");

        sales.api().delete("/variables/region").ok();
        assertThat(scheduler.state(crm.id()).values().variables()).isEmpty();
    }

    @Test
    void sharingNeedsWriteInTheOtherProjectAndANameThatIsFreeThere() {
        sales.api()
                .put(new Grant(Grant.Kind.USER, "bo", List.of(Permission.WRITE)), "/grants")
                .ok();
        var shared = Map.of("value", "x", "sharedWith", List.of(crm.name()));

        assertThat(sales.api()
                        .withToken(TestLogin.token("bo"))
                        .put(shared, "/variables/host")
                        .refused(ErrorCode.FORBIDDEN))
                .contains("WRITE", crm.name());
        put(newProject(), "/variables/host", shared);
        assertThat(sales.api().put(shared, "/variables/host").refused(ErrorCode.CONFLICT))
                .contains("already shares");
        sales.api().get("/variables/host").refused(ErrorCode.NOT_FOUND);
    }

    @Test
    void changingWhatIsSharedNeedsWriteInTheProjectsThatUseIt() {
        var bosGrant = new Grant(Grant.Kind.USER, "bo", List.of(Permission.WRITE));
        sales.api().put(bosGrant, "/grants").ok();
        put(sales, "/variables/host", Map.of("value", "ours", "sharedWith", List.of(crm.name())));
        var asBo = sales.api().withToken(TestLogin.token("bo"));

        assertThat(asBo.put(Map.of("value", "of bo"), "/variables/host").refused(ErrorCode.FORBIDDEN))
                .contains("WRITE", crm.name());
        assertThat(scheduler.state(crm.id()).values().variables()).containsEntry("host", "ours");

        crm.api().put(bosGrant, "/grants").ok();
        asBo.put(Map.of("value", "of bo"), "/variables/host").ok();
        assertThat(scheduler.state(crm.id()).values().variables()).containsEntry("host", "of bo");
    }

    @Test
    void whatANonAdminWroteConfinesRunsUntilAnAdminReplacesIt() {
        sales.api()
                .put(new Grant(Grant.Kind.USER, "bo", List.of(Permission.WRITE)), "/grants")
                .ok();
        sales.api()
                .withToken(TestLogin.token("bo"))
                .put(Map.of("value", "of bo"), "/secrets/TOKEN")
                .ok();

        put(sales, "/secrets/TOKEN", Map.of("sharedWith", List.of(crm.name())));
        assertThat(scheduler.state(crm.id()).osAccess().confinedValues()).isTrue();

        put(sales, "/secrets/TOKEN", Map.of("value", "of an admin"));
        assertThat(scheduler.state(crm.id()).osAccess().confinedValues()).isFalse();
    }

    @Test
    void aProjectTakesItsSecretsAlongButNotWhileOthersUseThem() {
        put(sales, "/secrets/TOKEN", Map.of("value", "hunter2", "sharedWith", List.of(crm.name())));
        assertThat(sales.api().delete("").refused(ErrorCode.CONFLICT)).contains("shares the secret 'TOKEN'");

        crm.api().delete("").ok();
        assertThat(fetchedBy(newProject(crm.name())).secrets()).isEmpty();
        sales.api().delete("").ok();
        assertThat(fetchedBy(sales).secrets()).isEmpty();
    }

    @Test
    void badInputIsRefusedWithoutBeingQuoted() {
        Api api = sales.api();

        assertThat(api.put(Map.of("value", URL), "/variables/db").refused(ErrorCode.INVALID_REQUEST))
                .contains("Save it as a secret")
                .doesNotContain("hunter2");
        assertThat(api.put(Map.of("value", "x"), "/secrets/my-token").refused(ErrorCode.INVALID_REQUEST))
                .contains("cannot be a secret's name");
        assertThat(api.put(Map.of(), "/secrets/TOKEN").refused(ErrorCode.INVALID_REQUEST))
                .contains("needs a 'value'");
        assertThat(api.put(Map.of(), "/connections/dwh").refused(ErrorCode.INVALID_REQUEST))
                .contains("needs a 'kind'");
        assertThat(api.put(Map.of("value", "x".repeat(70_000)), "/secrets/TOKEN")
                        .refused(ErrorCode.TOO_LARGE))
                .contains("sluice.limits.secret-size");
        for (String body : List.of("{\"value\": hunter2}", "{\"value\": [\"hunter2\"]}", "\"hunter2\"")) {
            assertThat(api.send("PUT", "application/json", BodyPublishers.ofString(body), "/secrets/TOKEN")
                            .refused(ErrorCode.INVALID_REQUEST))
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aSecretUnderALostKeySaysSoAndCanBeSavedAgain() {
        put(sales, "/secrets/TOKEN", Map.of("value", "first"));
        sql.sql("update entry set sealed = (select sealed || 'x'::bytea from key_check) where project_id = ?")
                .param(sales.id())
                .update();

        assertThat(fetch(sales).refused(ErrorCode.CONFLICT)).contains("'TOKEN'", "sluice.encryption-keys");
        put(sales, "/secrets/TOKEN", Map.of("value", "second"));
        assertThat(fetchedBy(sales).secrets()).containsValue("second");
    }

    @Test
    void anUploadWarnsAboutNamesThatTheProjectLacks() {
        put(sales, "/variables/region", Map.of("value", "eu"));
        put(sales, "/connections/dwh", Map.of("kind", "jdbc"));

        var report = sales.upload(Zip.ofFlow("""
                nodes:
                  - name: a
                    type: command
                    config: {command: "echo ${var.region} ${var.regoin} ${secret.TOKEN}"}
                  - name: b
                    type: sql
                    config: {connection: dwh, sql: select 1}
                  - name: c
                    type: sql
                    config: {connection: dw, sql: select 1}
                """));

        assertThat(report.warnings().stream().map(Problem::message).filter(it -> it.contains("the project has no")))
                .satisfiesExactlyInAnyOrder(
                        it -> assertThat(it).contains("nightly.flow:4", "variable 'regoin'", "did you mean 'region'"),
                        it -> assertThat(it).contains("secret 'TOKEN'"),
                        it -> assertThat(it).contains("nightly.flow:10", "connection 'dw'"));
    }

    private static Api.Reply put(TestProject project, String path, Object body) {
        Api.Reply reply = project.api().put(body, path);
        reply.ok();
        return reply;
    }

    private AttemptSecrets fetchedBy(TestProject project) {
        return fetch(project).as(AttemptSecrets.class);
    }

    private Api.Reply fetch(TestProject project) {
        return attemptIn(project, 1).post(new AttemptSecrets.Request(Set.of("TOKEN"), Set.of("dwh")), "/secrets");
    }
}
