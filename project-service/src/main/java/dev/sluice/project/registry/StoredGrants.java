package dev.sluice.project.registry;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.project.Grant;
import dev.sluice.platform.access.GrantSource;
import dev.sluice.platform.access.On;
import dev.sluice.platform.access.ProjectGrants;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The grants, for the permission check. They are read each time, so a change counts at once on every instance. */
@Component
class StoredGrants implements GrantSource {

    private final JdbcClient sql;
    private final JsonMapper json;

    StoredGrants(JdbcClient sql, JsonMapper json) {
        this.sql = sql;
        this.json = json;
    }

    @Override
    public Optional<ProjectGrants> find(On on, String name) {
        return where("name_key = ?", Project.keyOf(name)).stream().findFirst();
    }

    @Override
    public List<ProjectGrants> concerning(Identity user) {
        return where("""
                id in (select project_id from project_permission
                       where (kind = 'USER' and name = ?) or (kind = 'GROUP' and name = any (?))
                       union select id from project where name_key = any (?) and not deleted)""", user.name(), user.groups().toArray(String[]::new), GrantSource.namesInScope(user));
    }

    List<ProjectGrants> to(Grant.Kind kind, String holder) {
        return where(
                "id in (select project_id from project_permission where kind = ? and name = ?)", kind.name(), holder);
    }

    private List<ProjectGrants> where(String condition, Object... parameters) {
        return sql.sql("select id, name, project_grants(id) from project where not deleted and " + condition)
                .params(parameters)
                .query((row, index) -> new ProjectGrants(
                        row.getLong(1), row.getString(2), List.of(json.readValue(row.getString(3), Grant[].class))))
                .list();
    }
}
