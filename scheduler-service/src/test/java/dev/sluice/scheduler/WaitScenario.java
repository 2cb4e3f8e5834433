package dev.sluice.scheduler;

import dev.sluice.contracts.access.Identity;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.testing.TestLogin;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

/** The flow {@code main} has one wait, named {@code w}. */
abstract class WaitScenario extends SchedulerScenario {
    static String waitFor(String config) {
        return "overlap: allow\nnodes: [{name: w, type: wait, config: {" + config + "}}]\n";
    }

    /** Returns the whole reason. */
    String awaitReason(long run, String part) {
        return eventually().until(() -> reason(run), reason -> reason.contains(part));
    }

    String reason(long run) {
        return nodes(run).stream()
                .filter(node -> node.path().equals("w"))
                .map(node -> Objects.toString(node.reason(), ""))
                .findFirst()
                .orElse("");
    }

    Map<String, String> outputsOf(long run) {
        awaitStatus(run, Status.SUCCEEDED);
        return attempts(run, "w").get(0).outputs();
    }

    long submitFor(String date) {
        return submit(Map.of("date", date)).id();
    }

    RestClient as(Identity user) {
        return scheduler
                .bean(ServiceClients.class)
                .at(Service.SCHEDULER, scheduler.url())
                .asUser(TestLogin.token(user));
    }

    static <T> T send(RestClient as, String path, Object body, Class<T> reply) {
        return as.post()
                .uri(path)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve()
                .body(reply);
    }
}
