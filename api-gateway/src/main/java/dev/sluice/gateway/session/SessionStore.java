package dev.sluice.gateway.session;

import dev.sluice.gateway.revision.Columns;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Idle time is measured on the database's clock, which all gateways share. */
@Component
class SessionStore {
    private final JdbcClient sql;
    private final Duration idleTime;

    SessionStore(JdbcClient sql, @Value("${sluice.session-idle-time}") Duration idleTime) {
        this.sql = sql;
        this.idleTime = idleTime;
    }

    /** How often the use of a session is written down. Not every time, to spare the disk. */
    Duration precision() {
        return ObjectUtils.min(Duration.ofMinutes(1), idleTime.dividedBy(10));
    }

    /** Each login clears out the sessions that have expired, so no timer has to. */
    void insert(Session session, int loginGeneration) {
        sql.sql("""
                        with expired as (delete from sessions where last_used_at < now() - make_interval(secs => ?))
                        insert into sessions (id_hash, kind, user_name, login_generation, ends_at) values (?, ?, ?, ?, ?)
                        """)
                .params(idleTime.toSeconds(), session.id(), session.kind().name(), session.user(), loginGeneration)
                .param(session.endsAt() == null ? null : Timestamp.from(session.endsAt()))
                .update();
    }

    /** The session, unless it was idle for too long or its user's logins were ended. Its idle time starts again. */
    Optional<Session> use(String id) {
        return sql.sql("""
                        with live as (
                            select sessions.* from sessions join users on users.name = user_name
                            where id_hash = ? and sessions.login_generation = users.login_generation
                              and last_used_at >= now() - make_interval(secs => ?)),
                        touched as (
                            update sessions set last_used_at = now() from live
                            where sessions.id_hash = live.id_hash and live.last_used_at < now() - make_interval(secs => ?))
                        select * from live
                        """)
                .params(id, idleTime.toSeconds(), precision().toSeconds() / 2)
                .query((row, number) -> new Session(
                        id,
                        Session.Kind.valueOf(row.getString("kind")),
                        row.getString("user_name"),
                        Columns.timeIfAny(row, "ends_at")))
                .optional();
    }

    boolean delete(String id) {
        return sql.sql("delete from sessions where id_hash = ?").param(id).update() == 1;
    }
}
