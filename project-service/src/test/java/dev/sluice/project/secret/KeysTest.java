package dev.sluice.project.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.embedded.TestServers;
import dev.sluice.flow.secret.Sort;
import dev.sluice.platform.launch.ServiceLauncher;
import dev.sluice.platform.security.SecretBox;
import dev.sluice.platform.testing.TestLogin;
import dev.sluice.project.Api;
import dev.sluice.project.ProjectApplication;
import dev.sluice.project.StandInScheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** Replicas of the service on one database. */
class KeysTest {

    private static final String OLD = "the key that the replicas share";
    private static final String NEW = "the key that takes its place";

    private final Map<String, String> database =
            TestServers.freshDatabase("project_keys").springProperties();
    private final StandInScheduler scheduler = new StandInScheduler();

    @Test
    void replicasShareAKeyWhichCanBeChangedAndOneWithoutItDoesNotStart() {
        assertRefused("", "sluice.encryption-keys is not set");
        long project;
        try (var first = replica(OLD);
                var second = replica(OLD + ", " + NEW)) {
            var api = new Api(
                    "http://127.0.0.1:" + first.getEnvironment().getProperty("local.server.port") + "/api/v1/projects",
                    TestLogin.adminToken());
            project = api.post(new NewProject("sales", null), "")
                    .as(ProjectView.class)
                    .id();
            api.put(Map.of("kind", "jdbc", "secrets", Map.of("password", "hunter2")), "/sales/connections/dwh")
                    .ok();

            assertThat(passwordThrough(second, project)).isEqualTo("hunter2");
        }
        assertRefused(NEW, "sluice.encryption-keys lacks the key");

        replica(NEW + "," + OLD).close();
        try (var rotated = replica(NEW)) {
            assertThat(passwordThrough(rotated, project)).isEqualTo("hunter2");
        }
    }

    private void assertRefused(String keys, String why) {
        assertThatThrownBy(() -> replica(keys)).rootCause().hasMessageStartingWith(why);
    }

    private static String passwordThrough(ConfigurableApplicationContext replica, long project) {
        return replica.getBean(EntryStore.class)
                .open(project, Sort.CONNECTION, List.of("dwh"))
                .get(0)
                .secrets()
                .get("password");
    }

    private ConfigurableApplicationContext replica(String keys) {
        var settings = new HashMap<>(database);
        settings.put("server.port", "0");
        settings.put("sluice.service-secret", "a secret for the replicas");
        settings.put("sluice.services.scheduler", scheduler.url());
        settings.put(SecretBox.SETTING, keys);
        return ServiceLauncher.start(
                ProjectApplication.class, settings, context -> context.registerBean(TestLogin.class));
    }
}
