package dev.sluice.gateway.user;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.contracts.user.UserChange;
import dev.sluice.contracts.user.UserSource;
import dev.sluice.contracts.user.UserView;
import dev.sluice.gateway.revision.Columns;
import dev.sluice.platform.problem.ApiException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class UserStore {
    private final JdbcClient sql;

    UserStore(JdbcClient sql) {
        this.sql = sql;
    }

    /** In any letter case. */
    Optional<User> find(String name) {
        // PostgreSQL refuses even to compare a NUL.
        return Names.isValid(name)
                ? sql.sql("select * from users where lower(name) = lower(?)")
                        .param(name)
                        .query(UserStore::user)
                        .optional()
                : Optional.empty();
    }

    User get(String name) {
        return find(name)
                .orElseThrow(
                        () -> new ApiException(ErrorCode.USER_NOT_FOUND, "There is no user '%s'.".formatted(name)));
    }

    Optional<User> find(UserSource source, String subject) {
        return sql.sql("select * from users where source = ? and subject = ?")
                .params(source.name(), subject)
                .query(UserStore::user)
                .optional();
    }

    List<User> after(String name, int rows) {
        return sql.sql("select * from users where lower(name) > lower(?) order by lower(name) limit ?")
                .params(name, rows)
                .query(UserStore::user)
                .list();
    }

    /** Adds a user who can do nothing, and has no password. False if the name is taken. */
    boolean insert(String name, UserSource source, @Nullable String subject) {
        if (name.equalsIgnoreCase(AuditEntry.SYSTEM)) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "The audit trail calls Sluice itself '%s'. Choose another name.".formatted(name));
        }
        return sql.sql("insert into users (name, source, subject) values (?, ?, ?) on conflict do nothing")
                        .param(name)
                        .param(source.name())
                        .param(subject)
                        .update()
                == 1;
    }

    /** False if a gateway that starts at the same moment was first. */
    boolean insertAdmin(String passwordHash) {
        return sql.sql("insert into users (name, password_hash, roles) values (?, ?, '{admin}') on conflict do nothing")
                        .params(Users.ADMIN, passwordHash)
                        .update()
                == 1;
    }

    /** @param change its password is not looked at */
    User update(String name, UserChange change, @Nullable String passwordHash) {
        return sql.sql("""
                        update users set
                            password_hash = coalesce(:hash, password_hash),
                            email = nullif(trim(coalesce(:email, email)), ''),
                            disabled = coalesce(:disabled, disabled),
                            groups = coalesce(:groups, groups),
                            roles = coalesce(:roles, roles),
                            proxy_users = coalesce(:proxyUsers, proxy_users),
                            login_generation = login_generation + :endLogins
                        where name = :name returning *
                        """)
                .param("name", name)
                .param("hash", passwordHash)
                .param("email", change.email())
                .param("disabled", change.disabled())
                .param("groups", checked("group", change.groups()))
                .param("roles", checked("role", change.roles()))
                .param("proxyUsers", checked("proxy user", change.proxyUsers()))
                .param("endLogins", passwordHash != null || Objects.equals(change.disabled(), true) ? 1 : 0)
                .query(UserStore::user)
                .single();
    }

    User updateFromProvider(String name, @Nullable String email, List<String> groups) {
        return sql.sql("update users set email = coalesce(?, email), provider_groups = ? where name = ? returning *")
                .param(email)
                .param(Columns.array(groups))
                .param(name)
                .query(UserStore::user)
                .single();
    }

    boolean delete(String name) {
        return sql.sql("delete from users where name = ?").param(name).update() == 1;
    }

    private static String @Nullable [] checked(String kind, @Nullable List<String> names) {
        return names == null ? null : Columns.array(Names.checked(kind, names));
    }

    private static User user(ResultSet row, int number) throws SQLException {
        var view = new UserView(
                row.getString("name"),
                UserSource.valueOf(row.getString("source")),
                row.getString("email"),
                row.getBoolean("disabled"),
                Columns.texts(row, "groups"),
                Columns.texts(row, "provider_groups"),
                Columns.texts(row, "roles"),
                Columns.texts(row, "proxy_users"),
                Columns.time(row, "created_at"));
        return new User(view, row.getString("subject"), row.getString("password_hash"), row.getInt("login_generation"));
    }
}
