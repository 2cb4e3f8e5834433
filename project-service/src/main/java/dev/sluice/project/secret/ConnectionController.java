package dev.sluice.project.secret;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.secret.ConnectionRequest;
import dev.sluice.contracts.secret.ConnectionView;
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
@RequestMapping("/api/v1/projects/{project}/connections")
@Tag(name = "Connections")
class ConnectionController {

    private final Entries entries;

    ConnectionController(Entries entries) {
        this.entries = entries;
    }

    @GetMapping
    @Needs(Permission.READ)
    @Operation(summary = "List the connections that a project's jobs can use, without their write-only settings")
    List<ConnectionView> listConnections(@PathVariable String project) {
        return entries.list(project, Sort.CONNECTION).map(Entry::asConnection).toList();
    }

    @GetMapping("/{name}")
    @Needs(Permission.READ)
    @Operation(summary = "Get a connection")
    ConnectionView getConnection(@PathVariable String project, @PathVariable String name) {
        return entries.get(project, Sort.CONNECTION, name).asConnection();
    }

    @PutMapping("/{name}")
    @Needs(Permission.WRITE)
    @Operation(summary = "Make or change a connection", description = "What is left out stays as it is.")
    ConnectionView putConnection(
            @PathVariable String project, @PathVariable String name, @RequestBody ConnectionRequest request) {
        return entries.put(project, name, Change.of(request)).asConnection();
    }

    @DeleteMapping("/{name}")
    @Needs(Permission.WRITE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a connection")
    void deleteConnection(@PathVariable String project, @PathVariable String name) {
        entries.delete(project, Sort.CONNECTION, name);
    }
}
