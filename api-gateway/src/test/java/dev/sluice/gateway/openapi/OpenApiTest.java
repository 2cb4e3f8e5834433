package dev.sluice.gateway.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.gateway.fixture.GatewayScenario;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest extends GatewayScenario {
    private static final String ROUTE = "GET /internal/v1/openapi.json";
    private static final String DOCUMENT = """
            {tags: [{name: '%1$s'}], servers: [{url: 'http://behind'}],
             paths: {'/%1$s': {get: {operationId: 'list', schema: {$ref: '#/components/schemas/Item'}}}},
             components: {schemas: {Item: {type: '%2$s'}}}}""";

    @Test
    void theServicesDocumentsBecomeOneWithDistinctNames() {
        projects.answers(ROUTE, json(DOCUMENT.formatted("projects", "string")));
        scheduler.answers(ROUTE, json(DOCUMENT.formatted("runs", "integer")));
        logs.answers(ROUTE, json(DOCUMENT.formatted("log", "string")));

        JsonNode merged = anonymous.get("/api/v1/openapi.json").json();

        assertThat(merged.path("paths").propertyNames())
                .contains("/api/v1/login", "/api/v1/users")
                .endsWith("/projects", "/runs", "/log");
        assertThat(merged.findValuesAsString("operationId"))
                .doesNotHaveDuplicates()
                .contains("login")
                .endsWith("list", "schedulerList", "logList");
        assertThat(merged.at("/components/schemas").propertyNames())
                .contains("AccessToken", "Credentials", "ErrorReply", "Item", "SchedulerItem");
        assertThat(merged.at("/paths/~1runs/get/schema/$ref").asString())
                .isEqualTo("#/components/schemas/SchedulerItem");
        assertThat(merged.path("tags").findValuesAsString("name")).endsWith("projects", "runs", "log");
        assertThat(merged.has("servers")).isFalse();
    }
}
