package dev.sluice.scheduler.secret;

import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.secret.Variables;
import dev.sluice.scheduler.rows.Rows;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The scheduler's copy of each project's variables and of the names of its connections. */
@Component
public final class ProjectValues {

    private record Row(long projectId, Map<String, String> variables, Map<String, String> connections) {}

    private final Rows rows;

    ProjectValues(Rows rows) {
        this.rows = rows;
    }

    /** By project, without those that have none. */
    public Map<Long, Layer> variables() {
        return rows.list(Row.class, "select * from project_values").stream()
                .collect(toMap(Row::projectId, row -> Variables.layer(row.variables())));
    }

    public Optional<Layer> variables(long project) {
        return find(project).map(row -> Variables.layer(row.variables()));
    }

    /** The kind of each, by name. */
    public Map<String, String> connections(long project) {
        return find(project).map(Row::connections).orElse(Map.of());
    }

    public void store(long project, ProjectState.@Nullable Values values) {
        rows.update("delete from project_values where project_id = ?", project);
        if (values != null
                && !(values.variables().isEmpty() && values.connections().isEmpty())) {
            rows.update(
                    "insert into project_values values (?, ?::json, ?::json)",
                    project,
                    rows.toJson(values.variables()),
                    rows.toJson(values.connections()));
        }
    }

    private Optional<Row> find(long project) {
        return rows.find(Row.class, "select * from project_values where project_id = ?", project);
    }
}
