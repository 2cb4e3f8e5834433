package dev.sluice.scheduler.alert;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.alert.AlertDefaults;
import dev.sluice.contracts.alert.AlertView;
import dev.sluice.contracts.alert.Receipt;
import dev.sluice.contracts.alert.TestAlert;
import dev.sluice.contracts.api.Page;
import dev.sluice.flow.plan.AlertKind;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.EnumMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/alerts")
@Tag(name = "Alerts")
class AlertController {
    private final AlertRecord record;
    private final Defaults defaults;
    private final Channels channels;
    private final Sender sender;
    private final Wording wording;
    private final Catalog catalog;
    private final RunHistory history;
    private final RunLoop loop;
    private final AccessCheck access;

    AlertController(
            AlertRecord record,
            Defaults defaults,
            Channels channels,
            Sender sender,
            Wording wording,
            Catalog catalog,
            RunHistory history,
            RunLoop loop,
            AccessCheck access) {
        this.record = record;
        this.defaults = defaults;
        this.channels = channels;
        this.sender = sender;
        this.wording = wording;
        this.catalog = catalog;
        this.history = history;
        this.loop = loop;
        this.access = access;
    }

    @GetMapping
    @Needs(value = READ, on = On.LIST)
    @Operation(summary = "List alerts and what has become of them, newest first")
    Page<AlertView> listAlerts(
            @RequestParam @Nullable String project,
            @RequestParam @Nullable Long run,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam @Nullable Long cursor) {
        return record.page(
                access.reach(READ),
                project == null ? null : catalog.project(project).id(),
                run == null ? null : history.run(run).id(),
                requireNonNullElse(cursor, Long.MAX_VALUE),
                new Paging(limit));
    }

    @GetMapping("/defaults")
    @Needs(READ)
    @Operation(summary = "Get a project's default recipients, or without 'project' the server's")
    AlertDefaults getAlertDefaults(@RequestParam @Nullable String project) {
        return defaults.of(ownerOf(project));
    }

    @LeaderOnly
    @PutMapping("/defaults")
    @Needs(ADMIN)
    @Operation(summary = "Replace a project's default recipients, or without 'project' the server's")
    AlertDefaults putAlertDefaults(@RequestParam @Nullable String project, @RequestBody AlertDefaults request) {
        long owner = ownerOf(project);
        var checked = new EnumMap<AlertKind, List<String>>(AlertKind.class);
        request.recipients()
                .forEach((kind, recipients) -> checked.put(
                        kind,
                        recipients.stream()
                                .map(written -> existing(written).text())
                                .distinct()
                                .toList()));
        var saved = new AlertDefaults(checked);
        defaults.save(owner, saved);
        Alerts.reloadAddressBook(loop);
        return saved;
    }

    @PostMapping("/test")
    @Needs(value = ADMIN, on = On.SERVER)
    @Operation(summary = "Send a test to a channel or an address, and say what came of it")
    List<Receipt> sendTestAlert(@RequestBody TestAlert request) throws InterruptedException {
        List<Recipient> recipients = new AddressBook(channels, defaults).expand(List.of(existing(request.recipient())));
        return sender.send(wording.test(Caller.name()), recipients, 1, true);
    }

    private long ownerOf(@Nullable String project) {
        return project == null ? Defaults.SERVER : catalog.project(project).id();
    }

    private Recipient existing(@Nullable String written) {
        Recipient recipient = Recipient.of(Objects.toString(written, ""));
        if (recipient.isMail()) {
            ChannelCheck.address(recipient);
        } else {
            channels.require(recipient.text());
        }
        return recipient;
    }
}
