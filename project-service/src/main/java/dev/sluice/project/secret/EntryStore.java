package dev.sluice.project.secret;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.secret.Sort;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.project.registry.Project;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The rows of entries, and the only place where they are encrypted and decrypted. */
@Component
public final class EntryStore {

    private static final TypeReference<TreeMap<String, String>> SETTINGS = new TypeReference<>() {};

    /** A project does not learn who else an entry is shared with. */
    private static final String USABLE = """
            select e.*, (select name from project where id = e.project_id) as project,
                array(select p.name from entry_share s join project p on p.id = s.project_id
                    where s.entry_id = e.id and e.used_in = e.project_id order by p.name_key) as shared_with
            from usable_entry e where used_in = ? and sort = ?
            """;

    private final JdbcClient sql;
    private final JsonMapper json;
    private final SecretBox box;

    record Opened(Entry entry, Map<String, String> secrets) {}

    record Draft(
            String description, String kind, Map<String, String> plain, Map<String, String> secrets, boolean byAdmin) {}

    EntryStore(JdbcClient sql, JsonMapper json, Environment settings) {
        this.sql = sql;
        this.json = json;
        box = new SecretBox(settings, "sluice project secrets");
        box.requireSameKey(sql);
        box.reseal(sql, "entry", "sealed");
    }

    /** All that the project's jobs can name. */
    public Map<Sort, Set<String>> namesIn(long project) {
        var names = new EnumMap<Sort, Set<String>>(Sort.class);
        for (Sort sort : Sort.values()) {
            names.put(
                    sort,
                    new HashSet<>(sql.sql("select name from usable_entry where used_in = ? and sort = ?")
                            .params(project, sort.name())
                            .query((row, index) -> row.getString(1))
                            .list()));
        }
        return names;
    }

    List<Entry> usable(long project, Sort sort) {
        return sql.sql(USABLE + "order by name")
                .params(project, sort.name())
                .query((row, index) -> entry(row))
                .list();
    }

    Optional<Entry> find(long project, Sort sort, String name) {
        return sql.sql(USABLE + "and name = ?")
                .params(project, sort.name(), name)
                .query((row, index) -> entry(row))
                .optional();
    }

    /** Those of the names that the project can use. */
    List<Opened> open(long project, Sort sort, Collection<String> names) {
        return names.isEmpty()
                ? List.of()
                : sql.sql(USABLE + "and name = any (?)")
                        .params(project, sort.name(), names.toArray(String[]::new))
                        .query((row, index) -> open(row))
                        .list();
    }

    int countOwn(long project) {
        return sql.sql("select count(*) from entry where project_id = ?")
                .param(project)
                .query(Integer.class)
                .single();
    }

    /** @return the entry's id */
    long save(long project, Sort sort, String name, Draft draft) {
        return sql.sql("""
                insert into entry (project_id, sort, name, description, kind, plain, secret_keys, sealed, by_admin,
                    updated_by, updated_at)
                values (?, ?, ?, ?, ?, ?::json, ?, ?, ?, ?, ?)
                on conflict (project_id, sort, name) do update
                set (description, kind, plain, secret_keys, sealed, by_admin, updated_by, updated_at)
                  = (excluded.description, excluded.kind, excluded.plain, excluded.secret_keys, excluded.sealed,
                     excluded.by_admin, excluded.updated_by, excluded.updated_at)
                returning id""")
                .params(project, sort.name(), name, draft.description(), draft.kind())
                .param(json.writeValueAsString(draft.plain()))
                .param(draft.secrets().keySet().toArray(String[]::new))
                .param(draft.secrets().isEmpty() ? null : box.seal(json.writeValueAsString(draft.secrets())))
                .params(draft.byAdmin(), Caller.name(), Project.now().atOffset(ZoneOffset.UTC))
                .query(Long.class)
                .single();
    }

    void delete(Entry entry) {
        sql.sql("delete from entry where id = ?").param(entry.id()).update();
    }

    private Opened open(ResultSet row) throws SQLException {
        Entry entry = entry(row);
        byte[] sealed = row.getBytes("sealed");
        if (sealed == null) {
            return new Opened(entry, Map.of());
        }
        String clear = box.open(sealed)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.CONFLICT,
                        "The %s '%s' was saved under a key that %s lacks. Save all that is secret in it again."
                                .formatted(entry.sort().noun(), entry.name(), SecretBox.SETTING)));
        return new Opened(entry, json.readValue(clear, SETTINGS));
    }

    private Entry entry(ResultSet row) throws SQLException {
        return new Entry(
                row.getLong("id"),
                Sort.valueOf(row.getString("sort")),
                row.getString("name"),
                row.getString("description"),
                row.getString("kind"),
                json.readValue(row.getString("plain"), SETTINGS),
                List.of((String[]) row.getArray("secret_keys").getArray()),
                row.getLong("project_id"),
                row.getString("project"),
                List.of((String[]) row.getArray("shared_with").getArray()),
                row.getBoolean("by_admin"),
                row.getString("updated_by"),
                row.getTimestamp("updated_at").toInstant());
    }
}
