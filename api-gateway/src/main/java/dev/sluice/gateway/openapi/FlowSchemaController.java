package dev.sluice.gateway.openapi;

import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.platform.access.Anonymous;
import io.swagger.v3.oas.annotations.Hidden;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@Hidden
@RestController
class FlowSchemaController {
    /** Editors fetch it, and cannot log in. */
    @Anonymous
    @GetMapping(path = "/flow.schema.json", produces = MediaType.APPLICATION_JSON_VALUE)
    Resource schema() {
        return new ClassPathResource("flow.schema.json", ProjectLoader.class);
    }
}
