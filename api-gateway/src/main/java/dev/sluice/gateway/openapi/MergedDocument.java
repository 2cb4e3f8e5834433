package dev.sluice.gateway.openapi;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** OpenAPI documents joined into one. A name that two services use for different things gets the later one's prefix. */
final class MergedDocument {
    private static final String SCHEMAS = "/components/schemas";

    private final ObjectNode merged = JsonNodeFactory.instance.objectNode();
    private final Set<String> operationIds = new HashSet<>();

    void add(String service, ObjectNode document) {
        // Without it, paths are relative to where the document came from: the public port.
        document.remove("servers");
        renameClashingSchemas(service, document);
        for (JsonNode operation : document.path("paths").findParents("operationId")) {
            String id = operation.path("operationId").asString();
            if (!operationIds.add(id)) {
                ((ObjectNode) operation).put("operationId", service + StringUtils.capitalize(id));
            }
        }
        document.path("tags").forEach(merged.withArrayProperty("tags")::add);
        fillIn(merged, document);
    }

    ObjectNode json() {
        return merged;
    }

    private void renameClashingSchemas(String service, ObjectNode document) {
        ObjectNode schemas = document.withObject(SCHEMAS);
        for (String name : List.copyOf(schemas.propertyNames())) {
            JsonNode earlier = merged.at(SCHEMAS).get(name);
            if (earlier != null && !earlier.equals(schemas.get(name))) {
                String renamed = StringUtils.capitalize(service) + name;
                schemas.set(renamed, schemas.remove(name));
                for (JsonNode user : document.findParents("$ref")) {
                    if (user.path("$ref").asString().equals("#" + SCHEMAS + "/" + name)) {
                        ((ObjectNode) user).put("$ref", "#" + SCHEMAS + "/" + renamed);
                    }
                }
            }
        }
    }

    /** Adds what the target lacks, at any depth. */
    private static void fillIn(ObjectNode target, ObjectNode addition) {
        addition.forEachEntry((name, value) -> {
            if (target.get(name) instanceof ObjectNode present && value instanceof ObjectNode more) {
                fillIn(present, more);
            } else {
                target.putIfAbsent(name, value);
            }
        });
    }
}
