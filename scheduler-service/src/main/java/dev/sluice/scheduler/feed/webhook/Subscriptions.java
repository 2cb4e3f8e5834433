package dev.sluice.scheduler.feed.webhook;

import dev.sluice.contracts.event.SubscriptionView;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.scheduler.alert.send.Hook;
import dev.sluice.scheduler.rows.Rows;
import java.net.URI;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The stored subscriptions. */
@Component
final class Subscriptions {
    private static final String VIEWS = """
            select subscription.*, name as project from subscription left join project on project.id = project_id where
            """;

    /** It looks at most 10,000 events ahead, and takes at most 100 of them. */
    private static final String NEXT = """
            select id, key, owner, encode(sealed, 'hex') as sealed, horizon, queued, case when queued and ? then '{}' else array(
                select position from run_event event, lateral (select * from run where id = run_id limit 1) run
                where position > wish.position and position <= horizon
                    and (wish.jobs or node = '') and (wish.statuses = '{}' or event.status = any (wish.statuses))
                    and coalesce(wish.project_id = run.project_id, true) and coalesce(wish.flow = run.flow, true)
                order by position limit 100) end as positions
            from subscription wish, least(position + 10000, ?::bigint) horizon,
                lateral (select exists (select from delivery where lane = wish.key::text) as queued) delivery
            where position < horizon
            """;

    /** @param statuses empty for all */
    record Wish(Hook hook, @Nullable Long project, @Nullable String flow, boolean jobs, List<Status> statuses) {}

    /**
     * What a subscription that is behind has to do next.
     *
     * @param positions of the next events that it has asked for; if there are none, it can skip to the horizon
     * @param queued whether it has a delivery in the queue
     */
    record Step(long id, UUID key, String owner, String sealed, long horizon, boolean queued, List<Long> positions) {}

    private record Id(long id) {}

    private final Rows rows;
    private final SecretBox box;
    private final JsonMapper json;

    Subscriptions(Rows rows, JdbcClient sql, Environment settings, JsonMapper json) {
        this.rows = rows;
        this.box = new SecretBox(settings, "sluice subscriptions");
        this.json = json;
        box.reseal(sql, "subscription", "sealed");
    }

    /** @param owner null for everybody's */
    List<SubscriptionView> of(@Nullable String owner) {
        return rows.list(
                SubscriptionView.class, VIEWS + "coalesce(owner = ?::text, true) order by subscription.id", owner);
    }

    Optional<SubscriptionView> find(long id) {
        return rows.find(SubscriptionView.class, VIEWS + "subscription.id = ?", id);
    }

    long add(String owner, Wish wish, long position) {
        String insert = """
                insert into subscription (sealed, host, project_id, flow, jobs, statuses, owner, position)
                values (?, ?, ?, ?, ?, ?, ?, ?) returning id
                """;
        return rows.find(Id.class, insert, columnsOf(wish, owner, position))
                .orElseThrow()
                .id();
    }

    /** @return the key of its deliveries */
    Optional<UUID> replace(long id, String owner, Wish wish) {
        record Key(UUID key) {}
        String update = """
                update subscription set (sealed, host, project_id, flow, jobs, statuses) = (?, ?, ?, ?, ?, ?)
                where owner = ? and id = ? returning key
                """;
        return rows.find(Key.class, update, columnsOf(wish, owner, id)).map(Key::key);
    }

    private @Nullable Object[] columnsOf(Wish wish, String owner, long last) {
        return new @Nullable Object[] {
            box.seal(json.writeValueAsString(wish.hook())),
            URI.create(wish.hook().url()).getHost(),
            wish.project(),
            wish.flow(),
            wish.jobs(),
            wish.statuses().stream().map(Status::name).toArray(String[]::new),
            owner,
            last
        };
    }

    void delete(long id) {
        rows.update("delete from subscription where id = ?", id);
    }

    void deleteAllOf(String owner) {
        rows.update("delete from subscription where owner = ?", owner);
    }

    boolean isEmpty() {
        return !rows.finds("select 1 from subscription limit 1");
    }

    /** Those that are queued come without positions. */
    List<Step> behind(long end) {
        return rows.list(Step.class, NEXT, true, end);
    }

    Optional<Step> next(UUID key, long end) {
        return rows.find(Step.class, NEXT + "and key = ?", false, end, key);
    }

    /** Empty if the key that it was saved under is lost. */
    Optional<Hook> hookOf(Step step) {
        return box.open(HexFormat.of().parseHex(step.sealed())).map(text -> json.readValue(text, Hook.class));
    }

    void skip(List<Step> steps) {
        if (!steps.isEmpty()) {
            rows.update(
                    """
                    update subscription set position = greatest(position, horizon), error = null
                    from unnest(?::bigint[], ?::bigint[]) step (id, horizon) where subscription.id = step.id
                    """,
                    steps.stream().map(Step::id).toArray(Long[]::new),
                    steps.stream().map(Step::horizon).toArray(Long[]::new));
        }
    }

    /** @param delivered false if the owner may read none of them */
    void advance(long id, long position, boolean delivered) {
        rows.update("""
                update subscription
                set position = greatest(position, ?), error = null, delivered_at = case when ? then now() else delivered_at end
                where id = ?
                """, position, delivered, id);
    }

    void failed(long id, String error) {
        rows.update("update subscription set error = ? where id = ?", error, id);
    }
}
