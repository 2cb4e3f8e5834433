package dev.sluice.scheduler.feed.webhook;

import static dev.sluice.contracts.access.Permission.READ;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.event.SubscriptionRequest;
import dev.sluice.contracts.event.SubscriptionView;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.LoggedIn;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.platform.trust.CalledBy;
import dev.sluice.scheduler.alert.send.Hook;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.delivery.Courier;
import dev.sluice.scheduler.feed.Feed;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Events")
class SubscriptionController {
    private static final String ALL = "/api/v1/subscriptions";
    private static final String ONE = ALL + "/{id}";

    private final Subscriptions subscriptions;
    private final Feed feed;
    private final Courier courier;
    private final Catalog catalog;
    private final AccessCheck access;
    private final int mostPerUser;

    SubscriptionController(
            Subscriptions subscriptions,
            Feed feed,
            Courier courier,
            Catalog catalog,
            AccessCheck access,
            @Value("${sluice.limits.subscriptions-per-user}") int mostPerUser) {
        this.subscriptions = subscriptions;
        this.feed = feed;
        this.courier = courier;
        this.catalog = catalog;
        this.access = access;
        this.mostPerUser = mostPerUser;
    }

    @GetMapping(ALL)
    @LoggedIn
    @Operation(summary = "List the caller's subscriptions; an admin gets everybody's")
    List<SubscriptionView> listSubscriptions() {
        requireLoginOrAdmin();
        return subscriptions.of(Caller.isAdmin() ? null : Caller.name());
    }

    @GetMapping(ONE)
    @LoggedIn
    @Operation(summary = "Get a subscription, with how its last try went")
    SubscriptionView getSubscription(@PathVariable long id) {
        requireLoginOrAdmin();
        return subscriptions
                .find(id)
                .filter(found -> Caller.isAdmin() || found.owner().equals(Caller.name()))
                .orElseThrow(() -> notFound(id));
    }

    @PostMapping(ALL)
    @Needs(value = READ, on = On.ANYWHERE)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Have the events from now on posted to a URL")
    SubscriptionView createSubscription(@RequestBody SubscriptionRequest request) {
        Subscriptions.Wish wish = wishOf(request);
        if (subscriptions.of(Caller.name()).size() >= mostPerUser) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "You have %d subscriptions, which is sluice.limits.subscriptions-per-user. Delete one first."
                            .formatted(mostPerUser));
        }
        return saved(subscriptions.add(Caller.name(), wish, feed.end()));
    }

    @PutMapping(ONE)
    @LoggedIn
    @Operation(
            summary = "Replace one of the caller's subscriptions",
            description = "It keeps its place among the events, and what is waiting is tried at once.")
    SubscriptionView replaceSubscription(@PathVariable long id, @RequestBody SubscriptionRequest request) {
        courier.hurry(subscriptions
                .replace(id, Caller.name(), wishOf(request))
                .orElseThrow(() -> notFound(id))
                .toString());
        return saved(id);
    }

    @DeleteMapping(ONE)
    @LoggedIn
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a subscription")
    void deleteSubscription(@PathVariable long id) {
        subscriptions.delete(getSubscription(id).id());
    }

    /** Or whoever got the name next would have their events sent to the old URL. */
    @DeleteMapping("/internal/v1/subscriptions")
    @CalledBy(Service.GATEWAY)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteAllOf(@RequestParam String owner) {
        subscriptions.deleteAllOf(owner);
    }

    private SubscriptionView saved(long id) {
        SubscriptionView saved = getSubscription(id);
        AuditTrail.describe("Subscription %d posts to %s".formatted(id, saved.host()));
        return saved;
    }

    private Subscriptions.Wish wishOf(SubscriptionRequest request) {
        requireLoginOrAdmin();
        var hook = new Hook(request.url().strip(), request.secret().strip());
        if (!Hook.isWebUrl(hook.url())) {
            throw invalid("'url' must start with https:// or http://, and have no user name, # or space in it.");
        }
        if (hook.secret().length() < Hook.SHORTEST_SECRET) {
            throw invalid("'secret' needs at least %d characters, such as the output of 'openssl rand -hex 32'."
                    .formatted(Hook.SHORTEST_SECRET));
        }
        String project = StringUtils.stripToNull(request.project());
        if (project != null) {
            access.require(READ, project);
        }
        return new Subscriptions.Wish(
                hook,
                project == null ? null : catalog.project(project).id(),
                StringUtils.stripToNull(request.flow()),
                Boolean.TRUE.equals(request.jobs()),
                requireNonNullElse(request.statuses(), List.of()));
    }

    /** A subscription goes by all of its owner's rights, and would outgrow a narrower token. */
    private static void requireLoginOrAdmin() {
        if (Caller.identity().scope() != null && !Caller.isAdmin()) {
            throw AccessCheck.refusal("This API token cannot manage subscriptions. Log in to do that.", Map.of());
        }
    }

    private static ApiException invalid(String rule) {
        return new ApiException(ErrorCode.INVALID_REQUEST, rule);
    }

    private static ApiException notFound(long id) {
        return new ApiException(ErrorCode.NOT_FOUND, "You have no subscription %d.".formatted(id));
    }
}
