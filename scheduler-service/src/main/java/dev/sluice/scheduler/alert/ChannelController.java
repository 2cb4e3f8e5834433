package dev.sluice.scheduler.alert;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;

import dev.sluice.contracts.alert.ChannelRequest;
import dev.sluice.contracts.alert.ChannelView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.alert.send.Hook;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/alerts/channels")
@Tag(name = "Alerts")
class ChannelController {
    private final Channels channels;
    private final RunLoop loop;
    private final Clock clock;

    ChannelController(Channels channels, RunLoop loop, Clock clock) {
        this.channels = channels;
        this.loop = loop;
        this.clock = clock;
    }

    @GetMapping
    @Needs(
            value = {READ, WRITE, EXECUTE, SCHEDULE},
            on = On.ANYWHERE)
    @Operation(summary = "List the channels")
    List<ChannelView> listChannels() {
        return channels.all();
    }

    @GetMapping("/{name}")
    @Needs(
            value = {READ, WRITE, EXECUTE, SCHEDULE},
            on = On.ANYWHERE)
    @Operation(summary = "Get a channel, without its URL and secret")
    ChannelView getChannel(@PathVariable String name) {
        return channels.require(Recipient.of(name).text());
    }

    @LeaderOnly
    @PutMapping("/{name}")
    @Needs(value = ADMIN, on = On.SERVER)
    @Operation(summary = "Make a channel, or replace all of it")
    ChannelView putChannel(@PathVariable String name, @RequestBody ChannelRequest request) {
        String key = ChannelCheck.name(Recipient.of(name).text());
        List<String> addresses = ChannelCheck.addresses(request);
        Hook hook = ChannelCheck.hook(request);
        boolean signed = hook != null && hook.isSigned();
        channels.save(new ChannelView(key, request.type(), addresses, signed, Caller.name(), clock.instant()), hook);
        Alerts.reloadAddressBook(loop);
        return channels.require(key);
    }

    @LeaderOnly
    @DeleteMapping("/{name}")
    @Needs(value = ADMIN, on = On.SERVER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove a channel", description = "Alerts that still name it are recorded as UNKNOWN_CHANNEL.")
    void deleteChannel(@PathVariable String name) {
        channels.delete(getChannel(name).name());
        Alerts.reloadAddressBook(loop);
    }
}
