package dev.sluice.gateway.openapi;

import dev.sluice.platform.access.Anonymous;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.openapi.OpenApiConfiguration;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.Locale;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Hidden
@RestController
class OpenApiController {
    private final ServiceClients clients;

    OpenApiController(ServiceClients clients) {
        this.clients = clients;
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
        return merged.json();
    }
}
