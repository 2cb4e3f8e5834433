package dev.sluice.standalone.server;

import dev.sluice.embedded.EmbeddedKafka;
import dev.sluice.embedded.EmbeddedPostgres;
import dev.sluice.embedded.StartupException;
import dev.sluice.gateway.session.Session;
import dev.sluice.gateway.session.Sessions;
import dev.sluice.gateway.token.Tokens;
import dev.sluice.gateway.user.User;
import dev.sluice.gateway.user.Users;
import dev.sluice.standalone.installation.AdminPassword;
import dev.sluice.standalone.installation.Backends;
import dev.sluice.standalone.installation.Polling;
import dev.sluice.standalone.installation.Readiness;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.installation.Wiring;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ConfigurableApplicationContext;

/** Everything that runs in a standalone server. It starts side by side, and the public port opens last. */
final class Parts {
    private static final Logger log = LoggerFactory.getLogger(Parts.class);
    private static final Duration READY_PATIENCE = Duration.ofMinutes(2);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(15);

    private final Backends backends;
    private final Optional<EmbeddedKafka> kafka;
    private final ConfigurableApplicationContext gateway;
    private final List<ConfigurableApplicationContext> behindGateway;
    private volatile Optional<EmbeddedPostgres> postgres;
    private volatile boolean stopping;

    /** Returns once runs can be taken and the public port is open, or throws as soon as any part has failed. */
    Parts(Wiring wiring, Path logFile) {
        var tasks = new Tasks();
        backends = wiring.backends();
        var startingKafka = tasks.begin("start-kafka", () -> ifEmbedded(Backends.KAFKA, backends::startKafka));
        postgres = ifEmbedded(Backends.POSTGRES, backends::startPostgres);

        var services = new Services(wiring, logFile);
        var takingRuns = new CompletableFuture<Boolean>();
        var startingGateway = tasks.begin("start-gateway", () -> services.start(Role.GATEWAY, takingRuns::join));
        var startingOthers = Stream.of(Role.values())
                .filter(role -> role != Role.GATEWAY)
                .map(role -> tasks.begin("start-" + role.label(), () -> services.start(role, () -> {})))
                .toList();

        kafka = startingKafka.get();
        behindGateway = startingOthers.stream().map(Supplier::get).toList();
        awaitExecutor(wiring.readiness(), logFile);
        takingRuns.complete(true);
        gateway = startingGateway.get();
        log.info("Sluice is ready, as process {}.", ProcessHandle.current().pid());
    }

    private <T> Optional<T> ifEmbedded(String backend, Supplier<T> start) {
        return backends.isEmbedded(backend) ? Optional.of(start.get()) : Optional.empty();
    }

    private static void awaitExecutor(Readiness readiness, Path logFile) {
        if (!Polling.until(READY_PATIENCE, () -> readiness.activeExecutors() > 0)) {
            throw new StartupException(
                    "The scheduler has not heard from the executor. The reason is in %s.".formatted(logFile));
        }
    }

    /** For work done in the owner's name, whose password may be long forgotten. */
    String adminToken() {
        User admin = gateway.getBean(Users.class).get(AdminPassword.USER);
        Session login =
                gateway.getBean(Sessions.class).open(admin, Session.Kind.REST).session();
        return gateway.getBean(Tokens.class).issue(login, null).token();
    }

    /** PostgreSQL is the one part that can die on its own. This does not return before the server stops. */
    void keepPostgresRunning() {
        awaitEndOfPostgres();
        while (!stopping) {
            log.warn("PostgreSQL has ended unasked. Starting it again.");
            postgres = Optional.of(backends.startPostgres());
            awaitEndOfPostgres();
        }
    }

    private void awaitEndOfPostgres() {
        postgres.<CompletableFuture<?>>map(EmbeddedPostgres::onExit)
                .orElseGet(CompletableFuture::new)
                .join();
    }

    /** Returns whether every part stopped in good time. */
    boolean stop() {
        log.info("Stopping.");
        stopping = true;
        return CompletableFuture.supplyAsync(this::stopInOrder)
                .completeOnTimeout(false, STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private boolean stopInOrder() {
        gateway.close();
        closeTogether(behindGateway.stream().map(service -> service::close));
        closeTogether(Stream.of(
                () -> kafka.ifPresent(EmbeddedKafka::close), () -> postgres.ifPresent(EmbeddedPostgres::close)));
        return true;
    }

    private static void closeTogether(Stream<Runnable> closers) {
        CompletableFuture.allOf(closers.map(
                                closer -> CompletableFuture.runAsync(closer, work -> new Thread(work).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
