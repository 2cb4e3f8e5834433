package dev.sluice.project.delivery;

import dev.sluice.contracts.catalog.OsAccess;
import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.catalog.ProjectState.JobOverride;
import dev.sluice.contracts.catalog.ProjectState.Version;
import dev.sluice.contracts.project.Grant;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** What the scheduler is owed. */
@Component
class Outbox {
    private static final TypeReference<List<JobOverride>> OVERRIDES = new TypeReference<>() {};
    private static final TypeReference<Map<String, String>> LOCKS = new TypeReference<>() {};

    private final JdbcClient sql;
    private final JsonMapper json;

    /** @param packedPlan the current version's plan as gzipped JSON; null if the scheduler needs none */
    record Parcel(ProjectState state, byte @Nullable [] packedPlan) {
        int version() {
            Version current = state.current();
            return current == null ? 0 : current.number();
        }
    }

    Outbox(JdbcClient sql, JsonMapper json) {
        this.sql = sql;
        this.json = json;
    }

    List<Long> undeliveredProjects() {
        return sql.sql("select id from project where delivered_revision < revision order by id")
                .query((row, index) -> row.getLong(1))
                .list();
    }

    /**
     * What is owed for a project, after what is owed for deleted ones that had its name. It is read in one statement,
     * so each parcel shows one moment.
     */
    List<Parcel> parcelsFor(long projectId) {
        return sql.sql("""
                select p.id, p.revision, p.name, p.deleted, v.number, v.digest, v.uploaded_by, v.uploaded_at,
                    (select plan from content where id = v.content_id and v.number > p.delivered_version) as plan,
                    (select coalesce(json_agg(json_build_object('node', node, 'properties', properties)), '[]')
                        from job_override where version_id = v.id) as overrides,
                    json_build_object(
                        'proxyUsers', array(select name from proxy_user where project_id = p.id),
                        'confinedVersions', array(select number from project_version where project_id = p.id and confined),
                        'confinedValues', exists (select from usable_entry where used_in = p.id and not by_admin))
                        as os_access,
                    (select coalesce(json_object_agg(flow, message), '{}')
                        from flow_lock where project_id = p.id) as locks,
                    project_grants(p.id) as grants,
                    (select json_build_object(
                            'variables', coalesce(json_object_agg(name, plain -> 'value')
                                filter (where sort = 'VARIABLE'), '{}'),
                            'connections', coalesce(json_object_agg(name, kind)
                                filter (where sort = 'CONNECTION'), '{}'))
                        from usable_entry where used_in = p.id) as entries
                from project p
                left join project_version v on v.project_id = p.id and v.number = p.current_version
                where p.delivered_revision < p.revision
                    and p.id <= :id and p.name_key = (select name_key from project where id = :id)
                order by p.id""")
                .param("id", projectId)
                .query((row, index) -> new Parcel(state(row), row.getBytes("plan")))
                .list();
    }

    void markDelivered(Parcel parcel) {
        sql.sql("""
                update project set delivered_revision = :revision, delivered_version = :version
                where id = :id and delivered_revision < :revision""")
                .param("id", parcel.state().id())
                .param("revision", parcel.state().revision())
                .param("version", parcel.version())
                .update();
    }

    private ProjectState state(ResultSet row) throws SQLException {
        Version current = row.getObject("number") == null
                ? null
                : new Version(
                        row.getInt("number"),
                        row.getString("digest"),
                        row.getString("uploaded_by"),
                        row.getTimestamp("uploaded_at").toInstant());
        return new ProjectState(
                row.getLong("id"),
                row.getLong("revision"),
                row.getString("name"),
                row.getBoolean("deleted"),
                current,
                json.readValue(row.getString("overrides"), OVERRIDES),
                json.readValue(row.getString("locks"), LOCKS),
                List.of(json.readValue(row.getString("grants"), Grant[].class)),
                json.readValue(row.getString("os_access"), OsAccess.class),
                json.readValue(row.getString("entries"), ProjectState.Values.class));
    }
}
