package dev.sluice.gateway.openapi;

import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.platform.access.Anonymous;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.openapi.OpenApiConfiguration;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.List;
import java.util.Locale;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Hidden
@RestController
class OpenApiController {
    private final ServiceClients clients;
    private final List<Calls> azkaban;

    OpenApiController(ServiceClients clients, List<Calls> azkaban) {
        this.clients = clients;
        this.azkaban = azkaban;
    }

    /** Fails while a service is away: a generated client would otherwise lack its calls without a word. */
    @Anonymous
    @GetMapping("/api/v1/openapi.json")
    JsonNode document() {
        var merged = new MergedDocument();
        for (Service service : Service.values()) {
            merged.add(
                    service.name().toLowerCase(Locale.ROOT),
                    clients.to(service)
                            .asService()
                            .get()
                            .uri(OpenApiConfiguration.PATH)
                            .retrieve()
                            .requiredBody(ObjectNode.class));
        }
        // OpenAPI has no way to describe calls that a parameter selects.
        ObjectNode document = merged.json();
        azkaban.stream()
                .flatMap(feature -> feature.calls().stream())
                .map(call -> call.selector().address())
                .sorted()
                .forEach(document.putArray("x-azkaban-calls")::add);
        return document;
    }
}
