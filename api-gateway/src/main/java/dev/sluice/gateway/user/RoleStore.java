package dev.sluice.gateway.user;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.user.GroupView;
import dev.sluice.contracts.user.RoleView;
import dev.sluice.gateway.revision.Columns;
import dev.sluice.platform.problem.ApiException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Roles, and the groups that have them. */
@Component
class RoleStore {
    private final JdbcClient sql;

    RoleStore(JdbcClient sql) {
        this.sql = sql;
    }

    List<RoleView> roles() {
        return sql.sql("select * from roles order by name")
                .query((row, number) -> new RoleView(row.getString("name"), Columns.permissions(row)))
                .list();
    }

    void saveRole(RoleView role) {
        sql.sql("insert into roles values (?, ?) on conflict (name) do update set permissions = excluded.permissions")
                .params(role.name(), Columns.array(role.permissions()))
                .update();
    }

    /** Takes it from everyone, so that a later role of this name starts with nobody. */
    boolean deleteRole(String name) {
        return sql.sql("""
                        with from_users as (update users set roles = array_remove(roles, :name) where :name = any(roles)),
                             from_groups as (update groups set roles = array_remove(roles, :name))
                        delete from roles where name = :name
                        """).param("name", name).update() == 1;
    }

    /** Those that were declared, and those that only have members. */
    List<GroupView> groups() {
        return sql.sql("""
                        select name, roles, members from groups full join (
                            select joined as name, array_agg(distinct users.name order by users.name) as members
                            from users, unnest(groups || provider_groups) joined group by joined) membership using (name)
                        order by name
                        """)
                .query((row, number) -> new GroupView(
                        row.getString("name"), Columns.texts(row, "roles"), Columns.texts(row, "members")))
                .list();
    }

    void saveGroup(String name, List<String> roles) {
        sql.sql("insert into groups values (?, ?) on conflict (name) do update set roles = excluded.roles")
                .params(name, Columns.array(roles))
                .update();
    }

    boolean deleteGroup(String name) {
        return sql.sql("""
                        with from_users as (
                            update users
                            set groups = array_remove(groups, :name), provider_groups = array_remove(provider_groups, :name)
                            where :name = any(groups || provider_groups))
                        delete from groups where name = :name
                        """).param("name", name).update() == 1;
    }

    List<Permission> permissionsOf(List<String> roles, Collection<String> groups) {
        return sql.sql("""
                        select array(
                            select distinct unnest(permissions) from roles
                            where name = any(?) or name in (select unnest(roles) from groups where name = any(?))
                        ) as permissions
                        """)
                .param(Columns.array(roles))
                .param(Columns.array(groups))
                .query((row, number) -> Columns.permissions(row))
                .single();
    }

    void requireRoles(@Nullable List<String> names) {
        if (names == null || names.isEmpty()) {
            return;
        }
        List<String> known = roles().stream().map(RoleView::name).toList();
        for (String name : Names.checked("role", names)) {
            if (!known.contains(name)) {
                throw new ApiException(
                        ErrorCode.INVALID_REQUEST,
                        "There is no role '%s'. Create it first, or use one of %s.".formatted(name, known));
            }
        }
    }

    boolean anyoneIsAdmin() {
        return sql.sql("""
                        select exists (
                            select from users, roles role
                            where not disabled and 'ADMIN' = any(role.permissions)
                              and (source <> 'LOCAL' or password_hash is not null)
                              and (role.name = any(users.roles) or exists (
                                  select from groups team
                                  where role.name = any(team.roles) and team.name = any(users.groups || provider_groups))))
                        """).query(Boolean.class).single();
    }
}
