package dev.sluice.project;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest extends ServiceScenario {
    @Test
    void everyPublicOperationHasASummary() {
        JsonNode paths = internal().get("/openapi.json").json().path("paths");

        assertThat(paths.propertyNames()).isNotEmpty().allMatch(path -> path.startsWith("/api/v1/"));
        assertThat(paths.valueStream().flatMap(JsonNode::valueStream))
                .allSatisfy(operation ->
                        assertThat(operation.path("summary").asString("")).isNotBlank());
        assertThat(paths.path("/api/v1/projects/{project}/versions")
                        .at("/post/requestBody/content")
                        .propertyNames())
                .containsExactly("application/zip");
    }
}
