package dev.sluice.scheduler.delivery;

import dev.sluice.scheduler.rows.Rows;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import org.springframework.stereotype.Component;

/** The stored deliveries. All schedulers work on them, each on those that it has claimed. */
@Component
final class DeliveryQueue {
    /** A claim puts a delivery off for this long, so another scheduler steps in only when it is no longer renewed. */
    static final Duration CLAIM_LASTS = Duration.ofSeconds(30);

    private static final int AT_ONCE_PER_DESTINATION = 8;

    /** It hops through the index from one destination to the next, so a long backlog for one costs the others nothing. */
    private static final String CLAIM = """
            update delivery set tries = tries + 1, due_at = now() + ? * interval '1 second'
            where id = any (array(
                with recursive waiting (destination) as (
                    select min(destination) from delivery
                    union all
                    select (select min(destination) from delivery where destination > waiting.destination)
                    from waiting where destination is not null)
                select next.id from waiting, lateral (
                    select id, due_at from delivery due
                    where destination = waiting.destination and due_at <= now()
                        and not exists (select from delivery where lane = due.lane and id < due.id)
                    order by due_at, id
                    limit ? - coalesce((?::jsonb ->> waiting.destination)::int, 0)
                    for update skip locked) next
                order by next.due_at limit ?))
            returning id, tries, to_json(delivery) as delivery
            """;

    record Claimed(long id, int tries, Delivery delivery) {}

    private record Size(long count) {}

    private final Rows rows;

    DeliveryQueue(Rows rows) {
        this.rows = rows;
    }

    /** @param held what this scheduler is sending already */
    List<Claimed> claim(int most, Collection<Claimed> held) {
        var busy = new HashMap<String, Integer>();
        held.forEach(claimed -> busy.merge(claimed.delivery().destination(), 1, Integer::sum));
        return rows.list(
                Claimed.class, CLAIM, CLAIM_LASTS.toSeconds(), AT_ONCE_PER_DESTINATION, rows.toJson(busy), most);
    }

    long size() {
        return rows.find(Size.class, "select count(*) from delivery")
                .orElseThrow()
                .count();
    }

    void add(Delivery delivery) {
        rows.update("""
                insert into delivery (key, carrier, destination, lane, request)
                select key, carrier, destination, lane, request from json_populate_record(null::delivery, ?::json)
                """, rows.toJson(delivery));
    }

    void hurry(String lane) {
        rows.update("update delivery set due_at = now(), tries = 0 where lane = ?", lane);
    }

    void renew(Claimed claimed) {
        putOff(claimed, CLAIM_LASTS);
    }

    void putOff(Claimed claimed, Duration delay) {
        rows.update(
                "update delivery set due_at = now() + ? * interval '1 second' where id = ?",
                delay.toSeconds(),
                claimed.id());
    }

    void remove(Claimed claimed) {
        rows.update("delete from delivery where id = ?", claimed.id());
    }
}
