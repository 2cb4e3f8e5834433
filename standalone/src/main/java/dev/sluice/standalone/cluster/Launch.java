package dev.sluice.standalone.cluster;

import dev.sluice.embedded.StartupException;
import dev.sluice.standalone.installation.Http;
import dev.sluice.standalone.installation.Polling;
import dev.sluice.standalone.installation.PropertiesFile;
import dev.sluice.standalone.installation.Wiring;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** A member that has been started, and the sign by which it will be ready. */
record Launch(Member member, long pid, BooleanSupplier isReady) {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    static Launch backend(Member member) {
        long pid =
                member.launch(BackendHost.class, List.of(member.folder().root().toString(), member.name()), Set.of());
        return new Launch(member, pid, member::isRunning);
    }

    /** Its settings hold passwords, so they go by a private file and not by the command line or the environment. */
    static Launch service(Member member, Class<?> application, PropertiesFile settings) {
        var values = settings.read();
        long pid = member.launch(
                application,
                List.of("--spring.config.additional-location=file:"
                        + member.folder().root().relativize(settings.path())),
                values.keySet());
        member.writePid(pid);
        RestClient service = Http.client("http://%s:%s"
                        .formatted(
                                values.get("server.address"),
                                values.getOrDefault(Wiring.INTERNAL_PORT, values.get("server.port"))))
                .build();
        return new Launch(member, pid, () -> answers(service));
    }

    /** Throws as soon as any of them has died. */
    static void awaitAll(List<Launch> launches) {
        for (Launch launch : launches) {
            boolean ready = Polling.until(PATIENCE, () -> {
                boolean readyNow = launch.isReady.getAsBoolean();
                launches.forEach(Launch::checkAlive);
                return readyNow;
            });
            if (!ready) {
                throw launch.failure("is still not ready after %s minutes".formatted(PATIENCE.toMinutes()));
            }
        }
    }

    private void checkAlive() {
        // A process has no command line for a moment while it turns from the shell into the JVM.
        if (!Polling.until(Duration.ofSeconds(1), () -> member.process(pid).isPresent())) {
            throw failure("has ended");
        }
    }

    private StartupException failure(String what) {
        return new StartupException("%s %s. The reason is in %s.".formatted(member.name(), what, member.log()));
    }

    private static boolean answers(RestClient service) {
        try {
            service.get().uri("/actuator/health/readiness").retrieve().toBodilessEntity();
            return true;
        } catch (RestClientException notYet) {
            return false;
        }
    }
}
