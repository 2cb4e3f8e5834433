package dev.sluice.project;

import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.embedded.TestServers;
import dev.sluice.platform.security.AttemptTokens;
import dev.sluice.platform.security.ExecutorKey;
import dev.sluice.platform.security.ServiceTokens;
import dev.sluice.platform.testing.TestLogin;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** The service over HTTP, on a real PostgreSQL. All tests share one instance, and each makes its own projects. */
@SpringBootTest(
        classes = ProjectApplication.class,
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "sluice.limits.archive-size=1MB",
            "sluice.limits.versions=3",
            "sluice.project.plugin-job-types=dbt",
            "sluice.project.purge-interval=200ms",
            "sluice.project.redelivery-interval=200ms",
            "spring.jpa.properties.hibernate.generate_statistics=true"
        })
@Import(TestLogin.class)
public abstract class ServiceScenario {
    protected static final StandInScheduler scheduler = new StandInScheduler();

    private static final ExecutorKey EXECUTOR = ExecutorKey.generate();

    @LocalServerPort
    protected int port;

    @Autowired
    private ServiceTokens serviceTokens;

    @DynamicPropertySource
    static void servers(DynamicPropertyRegistry registry) {
        TestServers.freshDatabase("projects")
                .springProperties()
                .forEach((key, value) -> registry.add(key, () -> value));
        String secret = UUID.randomUUID().toString();
        registry.add("sluice.service-secret", () -> secret);
        registry.add("sluice.encryption-keys", () -> "a key for the project tests");
        registry.add("sluice.services.scheduler", scheduler::url);
    }

    @AfterEach
    void bringSchedulerBack() {
        scheduler.setAway(false);
        // Repeated failures open the circuit breaker for a moment, which must not spill into the next test.
        eventually().until(() -> newProject().api().delete("").status() == 204);
    }

    protected static ConditionFactory eventually() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(30));
    }

    protected Api projects() {
        return new Api("http://127.0.0.1:" + port + "/api/v1/projects", TestLogin.adminToken());
    }

    protected Api internal() {
        return new Api("http://127.0.0.1:" + port + "/internal/v1", serviceTokens.current());
    }

    /** The calls of an executor on which an attempt of this version was placed. */
    protected Api attemptIn(TestProject project, int version) {
        String token =
                new AttemptTokens(serviceTokens).issue(EXECUTOR.executorId(), 1, project.id(), version, Instant.now());
        return internal().at("/attempt").withToken(EXECUTOR.present(token));
    }

    protected static String unusedName() {
        return "Sales-" + UUID.randomUUID();
    }

    protected TestProject newProject() {
        return newProject(unusedName());
    }

    protected TestProject newProject(String name) {
        ProjectView created =
                projects().post(new NewProject(name, "Orders"), "").as(ProjectView.class);
        return new TestProject(created.id(), name, projects().at("/" + name));
    }

    protected TestProject deploy(Zip zip) {
        TestProject project = newProject();
        project.upload(zip);
        return project;
    }
}
