package dev.sluice.project.secret;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.secret.SecretRequest;
import dev.sluice.contracts.secret.SecretView;
import dev.sluice.flow.secret.Sort;
import dev.sluice.platform.access.Needs;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/projects/{project}/secrets")
@Tag(name = "Secrets")
class SecretController {

    private final Entries entries;

    SecretController(Entries entries) {
        this.entries = entries;
    }

    @GetMapping
    @Needs(Permission.READ)
    @Operation(summary = "List the secrets that a project's jobs can use, without their values")
    List<SecretView> listSecrets(@PathVariable String project) {
        return entries.list(project, Sort.SECRET).map(Entry::asSecret).toList();
    }

    @GetMapping("/{name}")
    @Needs(Permission.READ)
    @Operation(summary = "Get a secret")
    SecretView getSecret(@PathVariable String project, @PathVariable String name) {
        return entries.get(project, Sort.SECRET, name).asSecret();
    }

    @PutMapping("/{name}")
    @Needs(Permission.WRITE)
    @Operation(summary = "Make or change a secret", description = "What is left out stays as it is.")
    SecretView putSecret(@PathVariable String project, @PathVariable String name, @RequestBody SecretRequest request) {
        return entries.put(project, name, Change.of(request)).asSecret();
    }

    @DeleteMapping("/{name}")
    @Needs(Permission.WRITE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a secret")
    void deleteSecret(@PathVariable String project, @PathVariable String name) {
        entries.delete(project, Sort.SECRET, name);
    }
}
