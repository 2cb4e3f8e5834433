package dev.sluice.project.secret;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.secret.VariableRequest;
import dev.sluice.contracts.secret.VariableView;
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
@RequestMapping("/api/v1/projects/{project}/variables")
@Tag(name = "Variables")
class VariableController {

    private final Entries entries;

    VariableController(Entries entries) {
        this.entries = entries;
    }

    @GetMapping
    @Needs(Permission.READ)
    @Operation(summary = "List the variables that a project's jobs can use")
    List<VariableView> listVariables(@PathVariable String project) {
        return entries.list(project, Sort.VARIABLE).map(Entry::asVariable).toList();
    }

    @GetMapping("/{name}")
    @Needs(Permission.READ)
    @Operation(summary = "Get a variable")
    VariableView getVariable(@PathVariable String project, @PathVariable String name) {
        return entries.get(project, Sort.VARIABLE, name).asVariable();
    }

    @PutMapping("/{name}")
    @Needs(Permission.WRITE)
    @Operation(summary = "Make or change a variable", description = "What is left out stays as it is.")
    VariableView putVariable(
            @PathVariable String project, @PathVariable String name, @RequestBody VariableRequest request) {
        return entries.put(project, name, Change.of(request)).asVariable();
    }

    @DeleteMapping("/{name}")
    @Needs(Permission.WRITE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a variable")
    void deleteVariable(@PathVariable String project, @PathVariable String name) {
        entries.delete(project, Sort.VARIABLE, name);
    }
}
