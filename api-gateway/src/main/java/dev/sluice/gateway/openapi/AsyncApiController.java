package dev.sluice.gateway.openapi;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.platform.access.Anonymous;
import io.swagger.v3.oas.annotations.Hidden;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@Hidden
@RestController
class AsyncApiController {
    @Anonymous
    @GetMapping(path = "/api/v1/asyncapi.json", produces = MediaType.APPLICATION_JSON_VALUE)
    Resource document() {
        return new ClassPathResource("asyncapi.json", RunEvent.class);
    }
}
