package dev.sluice.scheduler.alert;

import dev.sluice.contracts.alert.ChannelType;
import dev.sluice.contracts.alert.ChannelView;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.scheduler.alert.send.Hook;
import dev.sluice.scheduler.rows.Rows;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The stored channels. A webhook's URL and secret are in clear only in memory, while it is saved or posted to. */
@Component
final class Channels {
    private record Sealed(ChannelType type, String sealed) {}

    /** @param hook null if the key that the channel was saved under is lost */
    record Webhook(ChannelType type, @Nullable Hook hook) {}

    private final Rows rows;
    private final SecretBox box;
    private final JsonMapper json;

    Channels(Rows rows, JdbcClient sql, Environment settings, JsonMapper json) {
        this.rows = rows;
        this.box = new SecretBox(settings, "sluice alert channels");
        this.json = json;
        box.requireSameKey(sql);
        box.reseal(sql, "alert_channel", "sealed");
    }

    List<ChannelView> all() {
        return rows.list(ChannelView.class, "select * from alert_channel order by name");
    }

    Optional<ChannelView> find(String name) {
        return rows.find(ChannelView.class, "select * from alert_channel where name = ?", name);
    }

    ChannelView require(String name) {
        return find(name)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.NOT_FOUND,
                        "There is no channel '%s'. Make it first, or give a mailto: address.".formatted(name)));
    }

    Optional<Webhook> webhook(String name) {
        return rows.find(
                        Sealed.class,
                        "select type, encode(sealed, 'hex') as sealed from alert_channel where name = ? and sealed is not null",
                        name)
                .map(row -> new Webhook(
                        row.type(),
                        box.open(HexFormat.of().parseHex(row.sealed()))
                                .map(text -> json.readValue(text, Hook.class))
                                .orElse(null)));
    }

    void save(ChannelView channel, @Nullable Hook hook) {
        rows.update(
                """
                insert into alert_channel values (?, ?, ?::json, ?, ?, ?, ?)
                on conflict (name) do update
                set (type, addresses, sealed, signed, updated_by, updated_at)
                  = (excluded.type, excluded.addresses, excluded.sealed, excluded.signed, excluded.updated_by,
                     excluded.updated_at)
                """,
                channel.name(),
                channel.type().name(),
                rows.toJson(channel.addresses()),
                hook == null ? null : box.seal(json.writeValueAsString(hook)),
                channel.signed(),
                channel.updatedBy(),
                channel.updatedAt().atOffset(ZoneOffset.UTC));
    }

    void delete(String name) {
        rows.update("delete from alert_channel where name = ?", name);
    }
}
