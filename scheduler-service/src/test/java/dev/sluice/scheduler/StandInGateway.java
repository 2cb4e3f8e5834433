package dev.sluice.scheduler;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.scheduler.receiver.WebServer;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Tells the scheduler who its users are. The tests' callers and uploaders are admins. */
final class StandInGateway {
    private final WebServer server = new WebServer();
    private final Map<String, Identity> users = new HashMap<>();

    StandInGateway() {
        knows(Identity.of("admin", Permission.ADMIN));
        knows(Identity.of("ana", Permission.ADMIN));
    }

    String url() {
        return server.url("");
    }

    synchronized void knows(Identity user) {
        users.put(user.name(), user);
        answer(200);
    }

    /** As when the user is disabled or deleted. */
    synchronized void forgets(String user) {
        users.remove(user);
        answer(200);
    }

    synchronized void setAway(boolean away) {
        answer(away ? 503 : 200);
    }

    private void answer(int status) {
        server.answer("/internal/v1/users/lookup", status, JsonMapper.shared().writeValueAsString(users.values()));
    }
}
