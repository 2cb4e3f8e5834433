package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.event.RunEvent.RunChange;
import dev.sluice.contracts.event.SubscriptionView;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.security.Hmac;
import dev.sluice.scheduler.receiver.WebServer;
import dev.sluice.scheduler.rows.Rows;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;

class SubscriptionsTest extends EventScenario {
    private static final String SECRET = "a secret of some length";
    private static final String PATH = "/api/v1/subscriptions";

    @AutoClose
    private final WebServer receiver = new WebServer();

    private final Identity bo = Identity.of("bo" + projectId);

    @BeforeEach
    void boMayRead() {
        upload(NOTHING);
        letRead(bo.name());
        Scheduler.GATEWAY.knows(bo);
    }

    @AfterEach
    void unsubscribe() {
        for (SubscriptionView left : get(PATH, SubscriptionView[].class)) {
            scheduler.api().delete().uri(PATH + "/" + left.id()).retrieve().toBodilessEntity();
        }
    }

    private SubscriptionView save(Identity user, String id, String to, Map<String, ?> wishes) {
        var body = new HashMap<String, Object>(Map.of("url", receiver.url(to), "secret", SECRET));
        body.putAll(wishes);
        return scheduler
                .as(user)
                .method(id.isEmpty() ? HttpMethod.POST : HttpMethod.PUT)
                .uri(PATH + id)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve()
                .body(SubscriptionView.class);
    }

    private List<RunChange> heardAt(String path) {
        return receiver.requestsTo(path).stream()
                .flatMap(request -> request.json().valueStream())
                .map(event -> StreamReader.changeIn(event.toString()))
                .toList();
    }

    private void awaitAllCaughtUp() {
        eventually().until(() -> !SCHEDULER.bean(Rows.class).finds("""
                select 1 from subscription where position < (select max(position) from run_event)
                """));
    }

    @Test
    void theWantedEventsFromNowOnArriveSignedAndInOrder() {
        runNothing();
        save(bo, "", "/all", Map.of("jobs", true));
        save(bo, "", "/ends", Map.of("project", project, "flow", "main", "statuses", List.of("SUCCEEDED")));
        save(bo, "", "/none", Map.of("flow", "other"));

        long run = runNothing();
        awaitAllCaughtUp();

        assertWhole(run, heardAt("/all"));
        assertThat(heardAt("/all")).allMatch(change -> change.run() == run);
        assertThat(heardAt("/ends")).singleElement().matches(change -> isEndOf(run, change));
        assertThat(heardAt("/none")).isEmpty();
        WebServer.Request request = receiver.requestsTo("/all").get(0);
        String signed = request.headers().getFirst("Sluice-Timestamp") + "." + request.body();
        assertThat(request.headers().getFirst("Sluice-Signature"))
                .isEqualTo("sha256=" + HexFormat.of().formatHex(Hmac.sha256(SECRET, signed)));
        assertThat(request.headers().getFirst("Content-Type")).startsWith("application/cloudevents-batch+json");
    }

    @Test
    void aReceiverThatFailsLosesNothingOverANewLeaderAndANewUrl() {
        receiver.answer("/old", 404, "");
        long id = save(bo, "", "/old", Map.of("jobs", true)).id();
        long first = runNothing();
        eventually().until(() -> receiver.requestsTo("/old").size() > 1);
        assertThat(get(PATH + "/" + id, SubscriptionView.class).error()).isEqualTo("HTTP 404");
        restartAt(Scheduler.CLOCK.instant());
        long second = runNothing();

        save(bo, "/" + id, "/new", Map.of("jobs", true));
        awaitAllCaughtUp();

        assertWhole(first, heardAt("/new").stream().distinct().toList());
        assertWhole(second, heardAt("/new").stream().distinct().toList());
        assertThat(get(PATH + "/" + id, SubscriptionView.class))
                .matches(view -> view.error() == null && view.deliveredAt() != null);
    }

    @Test
    void whatTheOwnerMayNotReadWhenItIsToBeSentIsNeverSent() {
        save(bo, "", "/in", Map.of("statuses", List.of(Status.SUCCEEDED)));
        letRead();
        runNothing();
        awaitAllCaughtUp();

        letRead(bo.name());
        Scheduler.GATEWAY.forgets(bo.name());
        runNothing();
        awaitAllCaughtUp();

        Scheduler.GATEWAY.knows(bo);
        long seen = runNothing();
        awaitAllCaughtUp();

        assertThat(heardAt("/in")).map(RunChange::run).containsExactly(seen);
    }

    @Test
    void onlyItsOwnerAndAdminsSeeASubscriptionAndNobodyItsUrlOrSecret() {
        long id = save(bo, "", "/token-123", Map.of()).id();
        Identity cy = Identity.of("cy", Permission.READ);

        assertThat(get(PATH, String.class)).contains(bo.name()).doesNotContain("token-123", SECRET);
        assertThat(scheduler.as(cy).get().uri(PATH).retrieve().body(String.class))
                .isEqualTo("[]");
        assertThat(refusal(() -> save(cy, "/" + id, "/mine", Map.of()))).startsWith("NOT_FOUND");
        assertThat(refusal(() -> scheduler
                        .as(cy)
                        .delete()
                        .uri(PATH + "/" + id)
                        .retrieve()
                        .toBodilessEntity()))
                .startsWith("NOT_FOUND");

        scheduler
                .internal()
                .delete()
                .uri("/internal/v1/subscriptions?owner=" + bo.name())
                .retrieve()
                .toBodilessEntity();
        assertThat(get(PATH, SubscriptionView[].class)).isEmpty();
    }

    @Test
    void whatCouldNeverWorkOrWouldOutgrowItsTokenOrTheLimitIsRefused() {
        Identity token = bo.limitedTo(new Scope(Set.of(Permission.READ), null));

        assertThat(refusal(() -> save(token, "", "/in", Map.of()))).startsWith("FORBIDDEN");
        assertThat(refusal(() -> save(bo, "", "/in", Map.of("url", "ftp://x")))).contains("'url' must start");
        assertThat(refusal(() -> save(bo, "", "/in", Map.of("secret", "short"))))
                .contains("at least 16");
        assertThat(refusal(() -> save(bo, "", "/in", Map.of("project", "nowhere"))))
                .startsWith("PROJECT_NOT_FOUND");
        for (int i = 0; i < 20; i++) {
            save(bo, "", "/in", Map.of());
        }
        assertThat(refusal(() -> save(bo, "", "/in", Map.of()))).contains("sluice.limits.subscriptions-per-user");
    }
}
