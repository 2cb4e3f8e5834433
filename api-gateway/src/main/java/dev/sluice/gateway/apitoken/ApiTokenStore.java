package dev.sluice.gateway.apitoken;

import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.login.ApiTokenView;
import dev.sluice.gateway.revision.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class ApiTokenStore {
    private final JdbcClient sql;

    ApiTokenStore(JdbcClient sql) {
        this.sql = sql;
    }

    /** Empty if the user has a token of that name that has not expired. */
    Optional<ApiTokenView> insert(String secretHash, String user, String name, Scope scope, Instant expiry) {
        sql.sql("delete from api_tokens where user_name = ? and name = ? and expires_at < now()")
                .params(user, name)
                .update();
        return sql.sql("""
                        insert into api_tokens (secret_hash, user_name, name, expires_at, permissions, projects)
                        values (?, ?, ?, ?, ?, ?) on conflict do nothing returning *
                        """)
                .params(secretHash, user, name, Timestamp.from(expiry), Columns.array(scope.permissions()))
                .param(scope.projects() == null ? null : Columns.array(scope.projects()))
                .query(ApiTokenStore::view)
                .optional();
    }

    /** Finds it, and notes that it was used. */
    Optional<ApiTokenView> use(String secretHash) {
        return sql.sql("""
                        with touched as (
                            update api_tokens set last_used_at = now()
                            where secret_hash = :hash and expires_at > now()
                              and coalesce(last_used_at < now() - interval '30 seconds', true))
                        select * from api_tokens where secret_hash = :hash
                        """).param("hash", secretHash).query(ApiTokenStore::view).optional();
    }

    List<ApiTokenView> of(String user) {
        return sql.sql("select * from api_tokens where user_name = ? order by name")
                .param(user)
                .query(ApiTokenStore::view)
                .list();
    }

    /** @param owner null for anyone's */
    Optional<ApiTokenView> delete(long id, @Nullable String owner) {
        return sql.sql("delete from api_tokens where id = ? and user_name = coalesce(?, user_name) returning *")
                .param(id)
                .param(owner)
                .query(ApiTokenStore::view)
                .optional();
    }

    private static ApiTokenView view(ResultSet row, int number) throws SQLException {
        return new ApiTokenView(
                row.getLong("id"),
                row.getString("name"),
                row.getString("user_name"),
                Columns.permissions(row),
                row.getObject("projects") == null ? null : Columns.texts(row, "projects"),
                Columns.time(row, "created_at"),
                Columns.time(row, "expires_at"),
                Columns.timeIfAny(row, "last_used_at"));
    }
}
