package dev.sluice.scheduler.access;

import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.platform.access.ProjectGrants;
import dev.sluice.platform.access.Rights;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.RunLoop;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

/**
 * The users in whose names the leader acts when they are not there, such as the owners of schedules. Questions are
 * answered from memory. A thread of its own asks the gateway about everyone who has been asked about, and tells the
 * loop who has changed. While the gateway is away, its last word stands.
 */
@Component
public final class Owners implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Owners.class);
    private static final Duration REFRESH = Duration.ofMillis(1500);
    private static final Duration FIRST_ANSWER = Duration.ofSeconds(1);

    /** The gateway is the last to start, so a few are to be expected. */
    private static final int FAILURES_WORTH_A_WARNING = 20;

    private final RestClient gateway;
    private final RunLoop loop;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, new CustomizableThreadFactory("scheduler-owners-"), new ThreadPoolExecutor.DiscardPolicy());

    private final Set<String> watched = new HashSet<>();

    /** Empty for one who is disabled or deleted. */
    private final Map<String, Optional<Identity>> known = new HashMap<>();

    /** Those for whom an answer that is on its way may be too old. */
    private final Set<String> doubted = new HashSet<>();

    private boolean refreshIsPlanned;

    // Only its own thread uses these two.
    private final Set<String> untold = new HashSet<>();
    private int failures;

    Owners(ServiceClients clients, RunLoop loop) {
        this.gateway = clients.to(Service.GATEWAY).asService();
        this.loop = loop;
        long pause = REFRESH.toMillis();
        var unused = thread.scheduleWithFixedDelay(() -> refresh(() -> {}), pause, pause, TimeUnit.MILLISECONDS);
    }

    /** {@link Verdict#NO} in words. */
    public static String lacks(String owner, Permission permission) {
        return "its owner '%s' is disabled, or no longer has %s in the project".formatted(owner, permission);
    }

    public synchronized Verdict judge(String user, Permission permission, Project project) {
        Optional<Identity> identity = known.get(user);
        if (identity == null) {
            if (watched.add(user)) {
                refreshSoon();
            }
            return Verdict.UNKNOWN;
        }
        var grants = new ProjectGrants(project.id(), project.name(), project.grants());
        return identity.filter(it -> Rights.holds(it, permission, grants)).isPresent() ? Verdict.YES : Verdict.NO;
    }

    /** The user has just been allowed a call that needs this. If what is known says otherwise, it is out of date. */
    public synchronized void hasShown(String user, Permission permission, Project project) {
        if (judge(user, permission, project) != Verdict.YES) {
            known.remove(user);
            doubted.add(user);
            refreshSoon();
        }
    }

    /** Asks the gateway now, on any instance but never on the loop's thread. Empty if they are disabled or deleted. */
    public Optional<Identity> askAbout(String user) {
        return Optional.ofNullable(ask(Set.of(user)).get(user));
    }

    /** For a new leader, which should start no run for someone who was disabled before its time. Waits only briefly. */
    public void learn(Collection<String> users) {
        if (users.isEmpty()) {
            return;
        }
        synchronized (this) {
            watched.addAll(users);
        }
        var asked = new CountDownLatch(1);
        thread.execute(() -> refresh(asked::countDown));
        try {
            var unused = asked.await(FIRST_ANSWER.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void refreshSoon() {
        if (!refreshIsPlanned) {
            refreshIsPlanned = true;
            thread.execute(() -> refresh(() -> {}));
        }
    }

    private void refresh(Runnable whenAsked) {
        try {
            Set<String> names = toAsk();
            if (!names.isEmpty()) {
                take(names, ask(names));
            }
            failures = 0;
        } catch (RuntimeException e) {
            if (++failures == FAILURES_WORTH_A_WARNING) {
                log.warn("Schedules go on with what was last known of their owners: {}", e.getMessage());
            }
        }
        whenAsked.run();
        tellLoop();
    }

    private synchronized Set<String> toAsk() {
        refreshIsPlanned = false;
        doubted.clear();
        if (!loop.isLeading()) {
            watched.clear();
            known.clear();
            untold.clear();
        }
        return Set.copyOf(watched);
    }

    private Map<String, Identity> ask(Set<String> names) {
        return Stream.of(gateway.post()
                        .uri("/internal/v1/users/lookup")
                        .contentType(MediaType.APPLICATION_JSON)
                        .body(names)
                        .retrieve()
                        .requiredBody(Identity[].class))
                .collect(toMap(Identity::name, identity -> identity));
    }

    private synchronized void take(Set<String> names, Map<String, Identity> found) {
        for (String name : names) {
            Optional<Identity> identity = Optional.ofNullable(found.get(name));
            if (!doubted.contains(name) && !identity.equals(known.put(name, identity))) {
                untold.add(name);
            }
        }
    }

    private void tellLoop() {
        if (untold.isEmpty()) {
            return;
        }
        Set<String> changed = Set.copyOf(untold);
        try {
            loop.call((term, now) -> {
                term.usersChanged(changed, now);
                return () -> changed;
            });
            untold.clear();
        } catch (RuntimeException e) {
            log.debug("The loop hears of changed users at the next try", e);
        }
    }
}
